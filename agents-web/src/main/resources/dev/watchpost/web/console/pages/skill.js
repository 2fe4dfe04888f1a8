import { html } from '../lib/html.js';
import { api, everyItem, path, useLoader } from '../lib/api.js';
import { ConfirmButton, DialogButton } from '../lib/forms.js';
import { Card, Chip, Fold, go, Loaded, Notice, PageHeader, Time } from '../lib/ui.js';
import { Difference } from './agent/history.js';
import { SkillForm } from './skills.js';

const contentOf = ({ description, body, files }) => ({ description, body, files });

/** `org/name` gives the system's skill where the tenant has none, so the skill itself says whose versions to read. */
async function load(owner, name) {
  if (owner === 'retired') {
    const versions = await everyItem(path`skills/org/${name}/versions`);
    return { skill: versions[0], versions };
  }
  const [skill, all] = await Promise.all([api('GET', path`skills/${owner}/${name}`), everyItem('skills')]);
  const versions = await everyItem(path`skills/${skill.owner}/${name}/versions`);
  return { skill, versions, twin: all.find((each) => each.name === name && each.owner !== skill.owner) };
}

const Version = ({ version, before }) => html`<li>
  <div class="row">
    <h3>Version ${version.version}</h3>
    ${version.retired && html`<${Chip} value="retired" />`}
    <small class="grow">by ${version.author}${version.sourceCommit && `, from commit ${version.sourceCommit}`}</small>
    <${Time} at=${version.createdAt} />
  </div>
  ${before && html`<${Difference} before=${contentOf(before)} after=${contentOf(version)} />`}
</li>`;

export default function Skill({ owner, name }) {
  const loaded = useLoader(name, () => load(owner, name));
  const retire = () => api('DELETE', path`skills/org/${name}`).then(() => go('/skills'));
  return html`<${Loaded} of=${loaded}>${({ skill, versions, twin }) => {
    const own = skill.owner === 'org';
    const twinLink = twin && html`<a href=${path`#/skills/${twin.owner}/${name}`}>${own ? 'the system skill' : 'your own skill'}</a>`;
    return html`
      <${PageHeader} title=${name} lead=${skill.description} back=${['#/skills', 'Skills']} badge=${html`<${Chip} tone=${own ? 'info' : 'plain'}>${skill.retired ? 'Retired' : own ? 'Yours' : 'System'}<//>`}>
        ${own && !skill.retired && html`<${ConfirmButton} label="Retire" title="Retire this skill?" danger onConfirm=${retire}>
          Its history stays. ${twin ? 'The system skill of its name applies again.' : 'Agents that list it go without.'}
        <//>`}
        ${(own || !twin) && html`<${DialogButton} label=${skill.retired ? 'Bring back' : own ? 'Edit' : 'Write your own'} title=${name} kind="primary" wide>
          ${(close) => html`<${SkillForm} from=${skill} onSaved=${loaded.reload} onClose=${close} />`}
        <//>`}
      <//>
      ${twin && html`<${Notice} tone="warn"><p>This ${own ? 'shadows' : 'is shadowed by'} ${twinLink} of the same name.</p><//>`}
      <${Card} title="Content">
        <p class="prose">${skill.body}</p>
        ${Object.entries(skill.files).map(([file, text]) => html`<${Fold} label=${file} value=${text} />`)}
      <//>
      <${Card} title="Versions"><ol class="timeline">${versions.map((each, i) => html`<${Version} version=${each} before=${versions[i + 1]} />`)}</ol><//>`;
  }}<//>`;
}
