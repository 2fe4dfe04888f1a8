// A case's branches, of which the first that holds is entered.
import { html } from '../../../lib/html.js';
import { ConfirmButton } from '../../../lib/forms.js';
import { useCanvas } from './config.js';
import { arranged, branchContent, caseOf, removeBranch, withKey } from './document.js';
import { Icon } from './icons.js';
import { NodeEditor, useEditor } from './node-editor.js';
import { ContentButton, RuleButton, Verdict, verdictOn, Warnings } from './parts.js';
import { useReorder } from './reorder.js';

function BranchNode({ parent, node, grip, verdict }) {
  const { config, save } = useCanvas();
  const [editing, setEditing, opener] = useEditor();
  const { key, label, entersWhen } = node;
  if (editing) {
    const store = (edited) => save(`Saved ${edited.label}`, (document) =>
      Object.assign(withKey(caseOf(document, parent.key).branches, key), { label: edited.label, entersWhen: edited.rule }));
    return html`<${NodeEditor} node=${{ key, label, rule: entersWhen }} within=${parent.key} submit="Save branch" onSave=${store} onClose=${() => setEditing(false)} />`;
  }
  return html`<div class="node">
    <header>${grip}<div><h3>${label}</h3> <code>${key}</code></div></header>
    <${RuleButton} label=${label} rule=${entersWhen} opener=${opener} onOpen=${() => setEditing(true)} />
    <${Warnings} at="routing.cases[${config.document.routing.cases.indexOf(parent)}].branches[${parent.branches.indexOf(node)}]" />
    <${Verdict} ...${verdict} />
    <footer>
      <${ContentButton} label=${label} place=${{ caseKey: parent.key, branchKey: key }} blank="As the case"
        content=${branchContent(config.document, parent.key, key)} />
      <${ConfirmButton} label="Delete" title="Delete the branch ${label}?" kind="quiet" danger
        onConfirm=${() => save(`Deleted ${label}`, (document) => removeBranch(document, parent.key, key))}>
        Its rule and content go with it. Its messages stay in ${parent.label}.
      <//>
    </footer>
  </div>`;
}

function AddBranch({ parent }) {
  const { save } = useCanvas();
  const [editing, setEditing, opener] = useEditor();
  const store = ({ key, label, rule }) =>
    save(`Added ${label}`, (document) => caseOf(document, parent.key).branches.push({ key, label, entersWhen: rule }));
  return html`<div class="fork" data-kind="add">${editing
    ? html`<${NodeEditor} node=${{ rule: [] }} within=${parent.key} submit="Add branch" onSave=${store} onClose=${() => setEditing(false)} />`
    : html`<button ref=${opener} type="button" class="add" aria-label="Add a branch to ${parent.label}" onClick=${() => setEditing(true)}>
        <${Icon} name="plus" />Branch
      </button>`}</div>`;
}

export function BranchLane({ parent }) {
  const { editable, route } = useCanvas();
  const { list, nodes, grip } = useReorder('branch', parent.branches, (document, keys) => {
    const edited = caseOf(document, parent.key);
    edited.branches = arranged(edited.branches, keys);
  });
  return html`<div class="lane" data-entered=${Boolean(route?.case === parent.key && route.branch)}>
    <ol ref=${list} aria-label="Branches of ${parent.label}">${nodes.map((node) => {
      const verdict = verdictOn(route, parent.key, node.key);
      return html`<li key=${node.key} class="fork" data-key=${node.key} data-path=${verdict.state}>
        <${BranchNode} parent=${parent} node=${node} grip=${grip(node)} verdict=${verdict} />
      </li>`;
    })}</ol>
    ${editable && html`<${AddBranch} parent=${parent} />`}
  </div>`;
}
