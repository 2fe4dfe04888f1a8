// What the editor knows about an agent that is not saved yet: its queries' previews, and what would keep it from working.
import { html, useState } from '../../../lib/html.js';
import { api, ApiError, useEveryItem } from '../../../lib/api.js';
import { filledIn, ZONE } from '../../../lib/format.js';
import { Field } from '../../../lib/forms.js';
import { Notice } from '../../../lib/ui.js';

const ALERT_TOOL = 'alert_conversation';
const NO_WAY_TO_ALERT = 'It has no way to alert: none of its tools can tell anybody.';
const SCHEDULES = [['*/15 * * * *', 'Every 15 minutes'], ['0 * * * *', 'Every hour'], ['0 9 * * 1-5', 'On weekdays at 9:00'], ['never', 'Only when asked, or on triggers that I add later']];

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** A new agent with watch queries also gets a schedule, and needs no model unless it has instructions for one. */
export function completed({ schedule = SCHEDULES[0][0], verdicts, ...agent }) {
  if (!agent.watch.length) return agent;
  const triggers = schedule === 'never' ? [] : [{ cron: schedule, zone: ZONE }];
  return { ...(!agent.instructions?.trim() && { model: 'none' }), ...agent, verdicts, triggers };
}

function isMute(agent, tools) {
  const tells = (tool) => !['none', 'internal'].includes(tool.effect) && (agent.tools.includes(tool.name) || agent.tools.includes(tool.group));
  return Boolean(tools) && agent.model !== 'none' && !agent.output_kind && !tools.some(tells);
}

function readable(read, otherwise) {
  try {
    return read();
  } catch {
    return otherwise; // The JSON is half typed. Saving says so.
  }
}

/** `read()` gives the definition as it is typed, and `saved` is the one that it would replace. */
export function useBench(saved, read) {
  const tools = useEveryItem('tools').data;
  const [previews, setPreviews] = useState([]);
  const [objections, setObjections] = useState([]);
  const [waived, setWaived] = useState([]);
  const agent = readable(read, saved);

  // Each query is sent alone, so that it can be tried while the rest of the form is unfinished.
  async function preview(index, typed) {
    const query = filledIn(typed);
    const id = /^[a-z0-9]+([-_][a-z0-9]+)*$/.test(agent.id ?? '') ? agent.id : 'draft';
    const outcome = await api('POST', 'watch-previews', { id, status: agent.status, watch: [{ tag: 'untitled', ...query }] })
      .then(({ items: [found] }) => (found.problem ? { error: new Error(found.problem) } : { found }), (error) => ({ error }));
    setPreviews((old) => Object.assign([...old], { [index]: { query, ...outcome } }));
    return outcome;
  }

  /** The definition, once each changed query has run. What the runtime would take although it cannot work needs a waiver. */
  async function checked() {
    const definition = read();
    const found = [];
    for (const [index, query] of definition.watch.entries()) {
      const { error } = saved.watch.some((old) => same(old, query)) ? {} : await preview(index, query);
      if (error) found.push(`The query “${query.tag}” cannot run: ${error.message}`);
    }
    const wasMute = saved.watch.length > 0 && isMute(saved, tools);
    if (definition.watch.length > 0 && isMute(definition, tools) && !wasMute) found.push(NO_WAY_TO_ALERT);
    setObjections(found);
    if (found.every((objection) => waived.includes(objection))) return definition;
    throw new ApiError(400, { errors: found.map((objection) => ({ message: `Not saved. ${objection}` })) });
  }

  const forget = (index) => setPreviews((old) => old.toSpliced(index, 1));
  return { agent, read, tools, previews, preview, forget, checked, objections, waived, setWaived };
}

/** What is said before saving. `bind` is the editor's. */
export function Checks({ bench: { agent, tools, objections, waived, setWaived }, isNew, bind }) {
  const watches = agent.watch.length > 0;
  const alerts = agent.model === 'none' || agent.tools.includes(ALERT_TOOL);
  const mute = isMute(agent, tools) && (watches || (isNew && Boolean(agent.instructions)));
  const giveTool = () => bind('tools').onChange([...agent.tools, ALERT_TOOL]);
  const schedule = bind('schedule');
  return html`
    ${isNew && watches && html`<div class="row"><${Field} label="When it looks" options=${SCHEDULES} ...${schedule} value=${schedule.value ?? SCHEDULES[0][0]} /></div>`}
    ${isNew && watches && agent.model === 'none' && html`<${Notice}><p>It needs no model: each new row is an alert. To have a model judge the rows, write instructions and leave Model empty.</p><//>`}
    ${alerts && !agent.channel && html`<${Notice} tone="warn"><p>It has nowhere to alert yet. Fill in Channel, as in #support-alerts.</p><//>`}
    ${mute && html`<${Notice} tone="warn">
      <p>${NO_WAY_TO_ALERT}</p>
      ${tools.some((tool) => tool.name === ALERT_TOOL) && html`<button type="button" onClick=${giveTool}>Let it alert</button>`}
    <//>`}
    ${objections.length > 0 && html`<label class="check">
      <input type="checkbox" checked=${same(waived, objections)} onChange=${(event) => setWaived(event.target.checked ? objections : [])} />
      Save it even so
    </label>`}`;
}
