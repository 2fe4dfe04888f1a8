import { html } from '../../lib/html.js';
import { path, useEveryItem } from '../../lib/api.js';
import { pretty } from '../../lib/format.js';
import { ConfirmButton } from '../../lib/forms.js';
import { Card, Chip, Fold, Loaded, Time } from '../../lib/ui.js';
import { saveAgent } from './actions.js';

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

export default function History({ agent, reload }) {
  const restore = ({ version, definition }) => html`
    <${ConfirmButton} label="Restore" kind="quiet" title="Restore version ${version}?" onConfirm=${() => saveAgent(agent, definition).then(reload)}>
      It is saved again as the newest version. No version is lost.
    <//>`;
  return html`<${Versions} key=${agent.version} resource=${path`agents/${agent.slug}`} current=${agent.version} action=${restore} />`;
}
