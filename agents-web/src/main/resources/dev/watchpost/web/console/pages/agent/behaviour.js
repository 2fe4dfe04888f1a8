// The behaviour canvas: an agent's router as a diagram, with a side panel for content and the playground.
import { html, useState } from '../../lib/html.js';
import { useIsOperator } from '../../lib/api.js';
import { Card, Empty, Loaded, Time } from '../../lib/ui.js';
import { Canvas, useConfig } from './behaviour/config.js';
import { CommentLane } from './behaviour/comment-lane.js';
import { ContentPanel } from './behaviour/content-panel.js';
import { Diagram } from './behaviour/diagram.js';
import { describe } from './behaviour/document.js';
import { Playground } from './behaviour/playground.js';
import { Inventory, Rails } from './behaviour/rails.js';

const Version = ({ config }) => html`<small>${config.version
  ? html`Version ${config.version} by ${config.author}, <${Time} at=${config.createdAt} />`
  : 'Not edited yet'}</small>`;

const Toast = ({ news, onClose }) => html`<div class="toast" role="status">
  ${news && html`<div class="notice ${news.failed ? 'bad' : 'good'}">
    <span>${news.text}</span>
    <span class="row tight">
      ${news.undo && html`<button class="quiet" onClick=${news.undo}>Undo</button>`}
      <button class="quiet" aria-label="Dismiss" onClick=${onClose}>✕</button>
    </span>
  </div>`}
</div>`;

function Workspace({ slug, config, save, apply, news, dismiss }) {
  const editable = useIsOperator();
  const [selected, select] = useState();
  const [drafts, setDrafts] = useState({});
  const [turn, light] = useState();
  const [spoken, announce] = useState('');
  // A path belongs to the rules that it was taken through.
  const route = turn?.run.labels.behaviour_version === `${config.version}` ? turn.route : null;
  const node = selected && describe(config, selected);
  return html`<${Canvas.Provider} value=${{ slug, config, editable, save, apply, announce, route, selected: node?.id, select, drafts }}>
    <div class="behaviour">
      <section class="card flush" aria-label="Routing">
        <header>
          <div><h2>The topmost matching rule applies</h2><small>A save takes effect on the next turn.</small></div>
          <${Version} config=${config} />
        </header>
        <div class="canvas">
          <${Diagram} />
          ${config.document.lanes?.comment && html`<${CommentLane} />`}
        </div>
      </section>
      <aside>
        ${node && html`<${ContentPanel} key=${node.id} node=${node} draft=${drafts[node.id] ?? {}}
          onDraft=${(draft) => setDrafts((old) => ({ ...old, [node.id]: draft }))} />`}
        <${Playground} hidden=${Boolean(node)} lit=${turn} onLight=${light} />
      </aside>
      <div class="stack"><${Rails} rails=${config.rails} /><${Inventory} sections=${config.sections} /></div>
      <p class="spoken" aria-live="assertive">${spoken}</p>
      <${Toast} news=${news} onClose=${dismiss} />
    </div>
  <//>`;
}

function Stored({ slug }) {
  const { loaded, ...editing } = useConfig(slug);
  return html`<${Loaded} of=${loaded}>${(config) => html`<${Workspace} slug=${slug} config=${config} ...${editing} />`}<//>`;
}

export default function Behaviour({ agent }) {
  if (agent.conversational) return html`<${Stored} slug=${agent.slug} />`;
  return html`<${Card}><${Empty} title="This agent holds no conversations">It has no routing until the host declares a conversation for it.<//><//>`;
}
