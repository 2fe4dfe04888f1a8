import { html } from '../../lib/html.js';
import { path, useGet } from '../../lib/api.js';
import { count, percent, readable, shortIds, words } from '../../lib/format.js';
import { Card, Chip, Empty, Facts, Paged, RunLink, Time } from '../../lib/ui.js';
import { Capabilities } from './badges.js';

const Item = ({ item }) => html`<li>
  <span class="kind">${words(item.kind)}</span>
  <span class="grow">${item.runId ? html`<${RunLink} id=${item.runId}>${readable(item.text)}<//>` : shortIds(item.text)}</span>
  ${item.state && html`<${Chip} value=${item.state} tone=${item.state === 'rejected' && item.kind !== 'alert' ? 'plain' : undefined} />`}
  <${Time} at=${item.time} />
</li>`;

const chips = (names) => names?.length > 0 && html`<div class="row tight">${names.map((name) => html`<${Chip} tone="outline">${name}<//>`)}</div>`;

function Profile({ agent }) {
  const { channel, model, tools, skills, autonomy } = agent.definition;
  const decisions = useGet(path`agents/${agent.slug}/decisions`).data;
  const decided = decisions && decisions.approved + decisions.refused;
  const skillLinks = skills?.map((skill) => html`<a href=${path`#/skills/${skill.startsWith('system/') ? 'system' : 'org'}/${skill.split('/').at(-1)}`}>${skill}</a>`);
  return html`<${Card} title="Profile">
    <${Facts} of=${{
      Capabilities: agent.capabilities.length > 0 && html`<${Capabilities} agent=${agent} />`,
      Tools: chips(tools),
      Skills: chips(skillLinks),
      Channel: channel,
      Model: model === 'none' ? 'None' : model ?? 'The default',
      Autonomy: autonomy && words(autonomy),
      'Approval rate': decided ? `${percent(decisions.approved / decided)} of ${count(decided, 'request')}, ${decisions.edited} with edits` : 'No decisions yet',
      Version: html`<span>${agent.version}, by ${agent.author}</span>`,
    }} />
  <//>`;
}

export default function Activity({ agent }) {
  const empty = html`<${Empty} title="Nothing yet">Its runs, alerts and changes will show here.<//>`;
  return html`<div class="with-side">
    <${Card} title="Activity" flush>
      <${Paged} resource=${path`agents/${agent.slug}/activity`} size=${15} idOf=${(item) => [item.kind, item.time, item.text].join()} refresh=${10} empty=${empty}>
        ${(items) => html`<ul class="list">${items.map((item) => html`<${Item} item=${item} />`)}</ul>`}
      <//>
    <//>
    <${Profile} agent=${agent} />
  </div>`;
}
