import { html } from '../../lib/html.js';
import { api, path } from '../../lib/api.js';
import { filledIn, parseJson, subjectOf } from '../../lib/format.js';
import { DialogButton, Field, Form, useFields } from '../../lib/forms.js';
import { go, Notice } from '../../lib/ui.js';

function Request({ resource, shadow, paused, onCancel }) {
  const [{ subject, input }, bind, , draft] = useFields({}, `${resource}/run`);
  const start = async () => {
    const run = await api('POST', `${resource}/runs`, filledIn({ subject: subjectOf(subject), input: input?.trim() && parseJson('The input', input) }));
    go(path`/runs/${run.id}`);
  };
  return html`<${Form} submit="Start" draft=${draft} onSubmit=${start} onCancel=${onCancel}>
    <${Notice} tone=${paused && !shadow ? 'warn' : 'plain'}>
      <p>${shadow ? 'It is in shadow, so this run posts nothing.' : `${paused ? 'It is paused, but this' : 'This'} is a real run: its alerts are posted.`}</p>
    <//>
    <${Field} label="Subject" hint="A ticket's id. Leave it empty to scan everything." ...${bind('subject')} />
    <${Field} label="Input" hint="Optional: a JSON object." rows="3" code ...${bind('input')} />
  <//>`;
}

/** `resource` is the agent or workflow in the API. */
export const RunNow = (target) =>
  html`<${DialogButton} label="Run now" kind="primary">${(close) => html`<${Request} ...${target} onCancel=${close} />`}<//>`;
