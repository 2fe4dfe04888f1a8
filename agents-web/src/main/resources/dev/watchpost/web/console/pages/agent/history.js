import { html, useEffect, useRef } from '../../lib/html.js';
import { path, useEveryItem } from '../../lib/api.js';
import { pretty } from '../../lib/format.js';
import { DialogButton, Form, useFields } from '../../lib/forms.js';
import { Card, Chip, Fold, Loaded, Notice, Time } from '../../lib/ui.js';
import { saveAgent } from './actions.js';
import { triggerNames } from './triggers.js';

/** A document as a map from each field's path to its text. */
const leaves = (value, at = '') => (value instanceof Object
  ? Object.entries(value).flatMap(([key, inner]) => leaves(inner, Array.isArray(value) ? `${at}[${key}]` : at ? `${at}.${key}` : key))
  : [[at, pretty(value)]]);

/** The fields that differ, each with the lines that it lost and gained. */
export function Difference({ before, after }) {
  const [was, is] = [before, after].map((each) => new Map(leaves(each)));
  const only = (these, those) => these?.split('\n').filter((line) => !those?.split('\n').includes(line)) ?? [];
  const changed = [...new Set([...is.keys(), ...was.keys()])].filter((field) => was.get(field) !== is.get(field));
  return changed.length > 0 && html`<pre class="diff" tabindex="0">${changed.map((field) => html`
    <span>${field}</span>
    ${only(was.get(field), is.get(field)).map((line) => html`<del class="bad">− ${line}</del>`)}
    ${only(is.get(field), was.get(field)).map((line) => html`<ins class="good">+ ${line}</ins>`)}`)}</pre>`;
}

/** The versions of an agent or workflow. `action` gives the controls of an older one. */
export function Versions({ resource, current, action }) {
  const versions = useEveryItem(`${resource}/versions`);
  const read = useRef(current);
  useEffect(() => {
    if (read.current !== current) versions.reload();
    read.current = current;
  }, [current]);
  return html`<${Card} title="Versions"><${Loaded} of=${versions}>${(all) => html`<ol class="timeline">${all.map((each, i) => html`
    <li key=${each.version} class=${each.version === current && 'good'}>
      <div class="row">
        <h3>Version ${each.version}</h3>
        ${each.version === current ? html`<${Chip} tone="good">Current<//>` : action?.(each)}
        <small class="grow">by ${each.author}</small>
        <${Time} at=${each.createdAt} />
      </div>
      ${all[i + 1] && html`<${Difference} before=${all[i + 1].definition} after=${each.definition} />`}
      <${Fold} label="The whole definition" value=${each.definition} />
    </li>`)}</ol>`}<//><//>`;
}

/** Whether an agent is live is not part of its text, so a restore leaves that. It adds or drops a trigger only if asked. */
function Restore({ agent, old, reload, onClose }) {
  const { status, triggers } = agent.definition;
  const [then, now] = [old.triggers, triggers].map((each) => triggerNames(each).join(', ') || 'none');
  const [{ withTriggers }, , setValues] = useFields({ withTriggers: then === now });
  const restored = { ...old, status, triggers: withTriggers ? old.triggers : triggers };
  return html`<${Form} submit="Restore" onCancel=${onClose} onSubmit=${() => saveAgent(agent, restored, reload).then(reload).then(onClose)}>
    <p>It is saved again as the newest version, and no version is lost. The agent stays ${status === 'shadow' ? 'in shadow' : status}.</p>
    ${pretty(old.triggers) !== pretty(triggers) && html`<label class="check">
      <input type="checkbox" checked=${withTriggers} onChange=${(event) => setValues({ withTriggers: event.target.checked })} />
      Restore its triggers too (then: ${then}; now: ${now})
    </label>`}
    ${Difference({ before: agent.definition, after: restored }) || html`<${Notice} tone="plain">This would change nothing.<//>`}
  <//>`;
}

export default function History({ agent, reload }) {
  const restore = ({ version, definition }) => html`<${DialogButton} label="Restore" kind="quiet" title="Restore version ${version}?" wide>
    ${(close) => html`<${Restore} agent=${agent} old=${definition} reload=${reload} onClose=${close} />`}
  <//>`;
  return html`<${Versions} resource=${path`agents/${agent.slug}`} current=${agent.version} action=${restore} />`;
}
