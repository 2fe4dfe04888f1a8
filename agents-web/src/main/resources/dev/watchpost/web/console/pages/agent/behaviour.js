// The behaviour canvas: an agent's router as a diagram, with a side panel for content and the playground.
import { html, useEffect, useState } from '../../lib/html.js';
import { path, useIsOperator } from '../../lib/api.js';
import { ConfirmButton } from '../../lib/forms.js';
import { Card, Empty, Loaded, Time } from '../../lib/ui.js';
import { Canvas, useConfig } from './behaviour/config.js';
import { CommentLane } from './behaviour/comment-lane.js';
import { ContentPanel } from './behaviour/content-panel.js';
import { Diagram } from './behaviour/diagram.js';
import { describe } from './behaviour/document.js';
import { Playground } from './behaviour/playground.js';
import { Inventory, Rails } from './behaviour/rails.js';
import { Versions } from './history.js';

const Version = ({ config }) => html`<small>${config.version
  ? html`Version ${config.version} by ${config.author}, <${Time} at=${config.createdAt} />`
  : 'Not edited yet'}</small>`;

/** Says what was saved last. It always has its own place, so it never comes to lie over a button or moves one. */
function LastChange({ news }) {
  useEffect(() => {
    const undo = (event) => {
      if (event.key !== 'z' || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.target.closest('form, dialog')) return;
      event.preventDefault();
      if (news?.undo && !event.repeat) news.undo();
    };
    addEventListener('keydown', undo);
    return () => removeEventListener('keydown', undo);
  }, [news]);
  return html`<div class="last-change ${news && (news.failed ? 'bad' : 'good')}">
    <span role="status" title=${news?.text}>${news?.text ?? 'Each save is a new version.'}</span>
    ${news?.undo && html`<button class="quiet" title="Ctrl+Z or ⌘Z" aria-keyshortcuts="Control+Z Meta+Z" onClick=${news.undo}>Undo</button>`}
  </div>`;
}

function History({ slug, config, save }) {
  const [open, setOpen] = useState(false);
  const restore = ({ version, definition }) => html`<${ConfirmButton} label="Restore" kind="quiet" title="Restore version ${version}?"
    onConfirm=${() => save(`Restored version ${version}`, (document) => Object.assign(document, definition))}>
    Its rules and content are saved again as the newest version, which applies from the next turn. No version is lost.
  <//>`;
  return html`<details class="card flush inventory" onToggle=${(event) => setOpen(event.target.open)}>
    <summary>Earlier versions</summary>
    ${open && html`<${Versions} resource=${path`agents/${slug}/config`} current=${config.version} action=${restore} />`}
  </details>`;
}

function Workspace({ slug, config, save, apply, news }) {
  const editable = useIsOperator();
  const [selected, select] = useState();
  const [turn, light] = useState();
  const [spoken, announce] = useState('');
  // A path belongs to the rules that it was taken through.
  const route = turn?.run.labels.behaviour_version === `${config.version}` ? turn.route : null;
  const node = selected && describe(config, selected);
  return html`<${Canvas.Provider} value=${{ slug, config, editable, save, apply, announce, route, selected: node?.id, select }}>
    <div class="behaviour">
      <section class="card flush" aria-label="Routing">
        <header>
          <div><h2>The topmost matching rule applies</h2><small>A save takes effect on the next turn.</small></div>
          <${Version} config=${config} />
        </header>
        ${editable && html`<${LastChange} news=${news} />`}
        <div class="canvas">
          <${Diagram} />
          ${config.document.lanes?.comment && html`<${CommentLane} />`}
        </div>
      </section>
      <aside>
        ${node && html`<${ContentPanel} key=${node.id} node=${node} />`}
        <${Playground} hidden=${Boolean(node)} lit=${turn} onLight=${light} />
      </aside>
      <div class="stack">
        ${config.version > 0 && html`<${History} slug=${slug} config=${config} save=${save} />`}
        <${Rails} rails=${config.rails} />
        <${Inventory} sections=${config.sections} />
      </div>
      <p class="spoken" aria-live="assertive">${spoken}</p>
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
