// The cases, hung in order from the line that a message travels down.
import { html } from '../../../lib/html.js';
import { Chip } from '../../../lib/ui.js';
import { ConfirmButton, Switch } from '../../../lib/forms.js';
import { BranchLane } from './branch-lane.js';
import { useCanvas } from './config.js';
import { addCase, agentOf, arranged, caseOf, removeCase, withKey } from './document.js';
import { Icon } from './icons.js';
import { NodeEditor, useEditor } from './node-editor.js';
import { ContentButton, RuleButton, Verdict, verdictOn, Warnings } from './parts.js';
import { useReorder } from './reorder.js';

function Key({ node }) {
  const traceName = withKey(useCanvas().config.builtIns, node.key)?.traceName ?? node.key;
  return html`<code title="Runs record this case as ${traceName}">${node.key}${traceName !== node.key && ` → ${traceName}`}</code>`;
}

function Enabled({ node }) {
  const { editable, apply } = useCanvas();
  if (node.fallback) return html`<${Chip} tone="plain" title="Always last and always on"><${Icon} name="lock" />Fallback<//>`;
  const off = !node.enabled && html`<${Chip} tone="plain">Off<//>`;
  const set = (enabled) => apply(`${enabled ? 'Enabled' : 'Disabled'} ${node.label}`, (document) => (caseOf(document, node.key).enabled = enabled));
  return html`${off}${editable && html`<${Switch} label="Enable ${node.label}" checked=${node.enabled} onChange=${set} />`}`;
}

function CaseNode({ node, grip, verdict }) {
  const { config, editable, save } = useCanvas();
  const [editing, setEditing, opener] = useEditor();
  const { key, label } = node;
  const hasRule = !node.fallback && !node.modelDetect;
  if (editing) {
    const store = (edited) => save(`Saved ${edited.label}`, (document) =>
      Object.assign(caseOf(document, key), { label: edited.label, predicates: edited.rule ?? [] }));
    return html`<${NodeEditor} node=${{ key, label, rule: hasRule ? node.predicates : undefined }} submit="Save case"
      onSave=${store} onClose=${() => setEditing(false)} />`;
  }
  const agent = agentOf(config, key);
  const open = () => setEditing(true);
  return html`<div class="node">
    <header>${grip}<div><h3>${label}</h3> <${Key} node=${node} /></div><${Enabled} node=${node} /></header>
    ${hasRule && html`<${RuleButton} label=${label} rule=${node.predicates} opener=${opener} onOpen=${open} />`}
    ${node.modelDetect && html`<small>No rule: the model recognises it, so its place makes no difference.</small>`}
    ${node.fallback && html`<small>Takes every message that no rule above took.</small>`}
    ${agent && html`<small>Answered by <a href="#/agents/${agent}">${agent}</a></small>`}
    <${Warnings} at="routing.cases[${config.document.routing.cases.indexOf(node)}]" />
    <${Verdict} ...${verdict} />
    <footer>
      <${ContentButton} label=${label} place=${{ caseKey: key }} content=${config.document.cases[key]} blank="No content of its own" />
      ${editable && !hasRule && html`<button ref=${opener} class="quiet" aria-label="Rename ${label}" onClick=${open}>Rename</button>`}
      ${!node.builtin && html`<${ConfirmButton} label="Delete" title="Delete the case ${label}?" kind="quiet" danger
        onConfirm=${() => save(`Deleted ${label}`, (document) => removeCase(document, key))}>
        Its rule, branches and content go with it. Its messages will go to the next case that matches.
      <//>`}
    </footer>
  </div>`;
}

function CaseRow({ node, grip }) {
  const verdict = verdictOn(useCanvas().route, node.key);
  const kind = (node.fallback && 'fallback') || (node.modelDetect && 'detected') || 'ruled';
  const icon = { fallback: 'down', detected: 'spark' }[kind];
  return html`<li class="stop" data-key=${node.key} data-kind=${kind} data-off=${!node.enabled} data-path=${verdict.state}>
    <span class="joint">${icon && html`<${Icon} name=${icon} />`}</span>
    <${CaseNode} node=${node} grip=${grip} verdict=${verdict} />
    ${!node.modelDetect && html`<${BranchLane} parent=${node} />`}
  </li>`;
}

function AddCase({ passed }) {
  const { config, save } = useCanvas();
  const [editing, setEditing, opener] = useEditor();
  const first = config.document.routing.cases.every((each) => each.builtin);
  return html`<div class="stop" data-kind="add" data-path=${passed ? 'passed' : null}>
    <button ref=${opener} type="button" class="joint" aria-label="Add a case" aria-expanded=${editing} onClick=${() => setEditing(true)}>
      <${Icon} name="plus" />
    </button>
    ${editing
      ? html`<${NodeEditor} node=${{ rule: [{ kind: 'text-matches', keywords: [] }] }} submit="Add case" onClose=${() => setEditing(false)}
          onSave=${(added) => save(`Added ${added.label}`, (document) => addCase(document, added))} />`
      : html`<p class="muted" onClick=${() => setEditing(true)}>${first ? 'No cases of your own yet. Add one for refunds, say, or bookings.' : 'Add a case'}</p>`}
  </div>`;
}

export function Diagram() {
  const { config, editable, route } = useCanvas();
  const { cases } = config.document.routing;
  const fallback = cases.at(-1);
  // The fallback is outside the list that can be reordered, so there is no place below it to drop anything.
  const { list, nodes, grip } = useReorder('case', cases.slice(0, -1), (document, keys) => {
    document.routing.cases = arranged(document.routing.cases, keys);
  });
  return html`<div class="flow">
    <div class="stop" data-kind="entry" data-path=${route ? 'passed' : null}>
      <span class="joint"><${Icon} name="message" /></span>
      <div><h3>A direct message arrives</h3><small>${config.channels.map(({ name }) => name).join(' · ')}</small></div>
      <div class="node defaults">
        <h3>Company defaults</h3>
        <${ContentButton} label="the company" place=${{}} content=${config.document.company} blank="Nothing for cases to inherit" />
      </div>
    </div>
    <ol ref=${list} aria-label="Cases">${nodes.map((node) => html`<${CaseRow} key=${node.key} node=${node} grip=${grip(node)} />`)}</ol>
    ${editable && html`<${AddCase} passed=${route?.case === fallback.key} />`}
    <ul aria-label="Fallback"><${CaseRow} node=${fallback} /></ul>
  </div>`;
}
