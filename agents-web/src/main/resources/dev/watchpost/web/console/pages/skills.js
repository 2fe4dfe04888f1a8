import { html } from '../lib/html.js';
import { api, path, useEveryItem } from '../lib/api.js';
import { orReread } from '../lib/conflict.js';
import { DialogButton, Field, Form, useFields } from '../lib/forms.js';
import { Card, Chip, Empty, go, Loaded, Notice, PageHeader, Table, Time } from '../lib/ui.js';

/** Writes the tenant's own skill. `from` is what to start from: an earlier version of it, or a system skill. */
export function SkillForm({ from = {}, onSaved, onClose }) {
  const [{ name, ...content }, bind, , draft] = useFields({ name: from.name ?? '', description: from.description, body: from.body, files: from.files }, `skill/${from.name ?? '+'}`);
  const shadows = useEveryItem('skills').data?.some((skill) => skill.owner === 'system' && skill.name === name.trim());
  const save = async () => {
    const saving = api('PUT', path`skills/org/${name.trim()}?version=${from.owner === 'org' && !from.retired ? from.version : 0}`, content);
    const saved = await (onSaved ? orReread(saving, onSaved) : saving);
    await onSaved?.();
    onClose();
    go(path`/skills/org/${saved.skill.name}`);
  };
  return html`<${Form} submit="Save" draft=${draft} labels=${{ body: 'Content' }} onSubmit=${save} onCancel=${onClose}>
    <${Field} label="Name" placeholder="house-style" code required readonly=${Boolean(from.name)} ...${bind('name')} />
    ${shadows && html`<${Notice} tone="warn">A system skill has this name. Yours shadows it: agents get yours, and miss later changes to the system's.<//>`}
    <${Field} label="Description" hint="One line, from which an agent decides whether to read the rest." required ...${bind('description')} />
    <${Field} label="Content" hint="Markdown" rows="14" code ...${bind('body')} />
  <//>`;
}

function columns(all) {
  const twice = (skill) => all.filter((each) => each.name === skill.name).length > 1;
  return [
    ['Skill', (skill) => html`<a href=${path`#/skills/${skill.owner}/${skill.name}`}><strong>${skill.name}</strong></a><p class="muted">${skill.description}</p>`],
    ['Owner', (skill) => html`<div class="row tight">
      <${Chip} tone=${skill.owner === 'org' ? 'info' : 'plain'}>${skill.owner === 'org' ? 'Yours' : 'System'}<//>
      ${twice(skill) && html`<${Chip} tone="warn">${skill.owner === 'org' ? 'Shadows the system’s' : 'Shadowed'}<//>`}
    </div>`],
    ['Version', (skill) => skill.version, 'figure'],
    ['Changed', (skill) => html`<${Time} at=${skill.createdAt} />`],
  ];
}

export default function Skills() {
  const skills = useEveryItem('skills');
  const retired = useEveryItem('skills?retired=true').data ?? [];
  return html`
    <${PageHeader} title="Skills" lead="Know-how that agents read when they need it. A change applies from their next run.">
      <${DialogButton} label="New skill" kind="primary" wide>${(close) => html`<${SkillForm} onClose=${close} />`}<//>
    <//>
    <${Card} flush><${Loaded} of=${skills}>${(all) => all.length
      ? html`<${Table} columns=${columns(all)} rows=${all} />`
      : html`<${Empty} title="No skills yet">Write one, and list it under <code>skills</code> in an agent's definition.<//>`}<//><//>
    ${retired.length > 0 && html`<${Card} title="Retired" flush><ul class="list">${retired.map((skill) => html`<li>
      <span class="grow"><a href=${path`#/skills/retired/${skill.name}`}><strong>${skill.name}</strong></a> <span class="muted">${skill.description}</span></span>
      <small>by ${skill.author}</small><${Time} at=${skill.createdAt} />
    </li>`)}</ul><//>`}`;
}
