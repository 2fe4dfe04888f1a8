import { html } from '../../lib/html.js';
import { path, useAction, useGet, useIsOperator } from '../../lib/api.js';
import { filledIn, nextTime, ZONE } from '../../lib/format.js';
import { ConfirmButton, DialogButton, Field, Form, Switch, useFields } from '../../lib/forms.js';
import { Card, Chip, Empty, Facts, Notice, Problem, Time } from '../../lib/ui.js';
import { saveAgent } from './actions.js';
import { statusOf } from './badges.js';
import { ConditionEditor, conditionOf, describe, rowsOf } from './condition.js';

const isSchedule = (trigger) => 'cron' in trigger;

const titleOf = (trigger) => (isSchedule(trigger) ? trigger.cron : trigger.event ?? trigger.kind);

/** What tells each trigger from the others, even after somebody has removed one before it. */
export const triggerNames = (triggers) => triggers.map(titleOf).map((title, i, all) => {
  const earlier = all.slice(0, i).filter((each) => each === title).length;
  return earlier ? `${title} (${earlier + 1})` : title;
});

function TriggerForm({ trigger, place, onSave, onClose }) {
  const [{ rows, ...values }, bind, , draft] = useFields({ ...trigger, rows: rowsOf(trigger.where) }, place);
  const schedule = () => html`<div class="fields">
    <${Field} label="Schedule" hint="Minute, hour, day, month, weekday" placeholder="0 9 * * 1-5" code required ...${bind('cron')} />
    <${Field} label="Time zone" required ...${bind('zone')} />
  </div>`;
  const event = () => html`
    <div class="fields">
      ${trigger.kind
    ? html`<${Field} label="Ask every" hint="As in 10s" ...${bind('every')} />`
    : html`<${Field} label="Event type" placeholder="ticket_updated" code required ...${bind('event')} />`}
      <${Field} label="Subject" hint="Where the payload has the id" placeholder="ticket.id" code ...${bind('subject')} />
    </div>
    <${ConditionEditor} event=${values.event} subject=${values.subject} ...${bind('rows')} />
    <div class="fields">
      <${Field} label="Debounce" hint="Wait for this much quiet, as in 60s" ...${bind('debounce')} />
      <${Field} label="Longest wait" hint="However busy the ticket is" ...${bind('max_wait')} />
      <${Field} label="Cooldown" hint="Skip events for this long after a run" ...${bind('cooldown')} />
    </div>`;
  return html`<${Form} submit="Save" draft=${draft} labels=${{ rows: 'Conditions' }} onCancel=${onClose} onSubmit=${() => onSave(filledIn({ ...values, where: conditionOf(rows) })).then(onClose)}>
    ${isSchedule(trigger) ? schedule() : event()}
    <${Field} label="Expect it every" hint="Optional, as in 2h: operators are told if it stays silent for longer" ...${bind('expect_every')} />
  <//>`;
}

function Trigger({ trigger, place, state, onSave, onRemove }) {
  const enabled = trigger.enabled !== false;
  const toggle = useAction((on) => onSave({ ...trigger, enabled: on }));
  const title = titleOf(trigger);
  const next = enabled && state?.nextTimes.length > 0 && state.nextTimes.map((time) => html`<${Chip} tone="outline"><time datetime=${time}>${nextTime(time)}</time><//>`);
  return html`<li><div class="grow stack tight">
    <div class="row">
      <${Switch} label="${title} is on" checked=${enabled} disabled=${!useIsOperator()} onChange=${toggle.run} />
      <h3 class="grow">${isSchedule(trigger) ? 'On the schedule' : 'On the event'} <code>${title}</code></h3>
      ${state?.silentSince && html`<${Chip} tone="warn">Silent since <${Time} at=${state.silentSince} /><//>`}
      <div class="row">
        <${DialogButton} label="Edit" kind="quiet" title="Edit trigger" wide>${(close) => html`<${TriggerForm} trigger=${trigger} place=${place} onSave=${onSave} onClose=${close} />`}<//>
        <${ConfirmButton} label="Delete" kind="quiet" title="Delete this trigger?" danger onConfirm=${onRemove}>It stays in the agent's history.<//>
      </div>
    </div>
    <${Problem} error=${toggle.error} />
    <${Facts} of=${{
      'Time zone': trigger.zone,
      Settings: trigger.with && html`<code>${JSON.stringify(trigger.with)}</code>`,
      'Asked every': trigger.every,
      Subject: trigger.subject && html`<code>${trigger.subject}</code>`,
      When: trigger.where && describe(trigger.where).join(', and '),
      Debounce: trigger.debounce,
      Cooldown: trigger.cooldown,
      'Expected every': trigger.expect_every,
      'Next, in your time': next && html`<div class="row tight">${next}</div>`,
    }} />
  </div></li>`;
}

export default function Triggers({ agent, reload }) {
  const { triggers } = agent.definition;
  const states = useGet(path`agents/${agent.slug}/triggers`);
  const names = triggerNames(triggers);
  const place = (name) => `agent/${agent.slug}/trigger/${name}`;
  const reread = () => Promise.all([reload(), states.reload()]);
  const store = (changed) => saveAgent(agent, { ...agent.definition, triggers: changed }, reread).then(reread);
  const add = (label, blank) => html`<${DialogButton} label=${label} wide>
    ${(close) => html`<${TriggerForm} trigger=${blank} place=${place(label)} onSave=${(trigger) => store([...triggers, trigger])} onClose=${close} />`}
  <//>`;
  return html`
    ${statusOf(agent) === 'paused' && html`<${Notice} tone="warn">The agent is paused, so none of these will wake it.<//>`}
    <${Problem} error=${states.error} retry=${states.reload} />
    <${Card} title="Triggers" flush aside=${[add('Add event trigger', { event: '' }), add('Add schedule', { cron: '', zone: ZONE })]}>
      ${!triggers.length && html`<${Empty} title="No triggers">It runs only when someone asks.<//>`}
      <ul class="list">${triggers.map((trigger, i) => html`<${Trigger} key=${names[i]} trigger=${trigger} place=${place(names[i])} state=${states.data?.items[i]}
        onSave=${(changed) => store(triggers.with(i, changed))} onRemove=${() => store(triggers.toSpliced(i, 1))} />`)}</ul>
    <//>`;
}
