import { html } from '../../lib/html.js';
import { api, path } from '../../lib/api.js';
import { filledIn, parseJson } from '../../lib/format.js';
import { DialogButton, Field, Form, useFields } from '../../lib/forms.js';
import { go } from '../../lib/ui.js';

function Request({ resource, onCancel }) {
  const [{ subject, input }, bind] = useFields({});
  const start = async () => {
    const run = await api('POST', `${resource}/runs`, filledIn({ subject, input: input?.trim() && parseJson('The input', input) }));
    go(path`/runs/${run.id}`);
  };
  return html`<${Form} submit="Start" onSubmit=${start} onCancel=${onCancel}>
    <${Field} label="Subject" hint="A ticket's id. Leave it empty to scan everything." ...${bind('subject')} />
    <${Field} label="Input" hint="Optional: a JSON object." rows="3" code ...${bind('input')} />
  <//>`;
}

/** `resource` is the agent or workflow in the API. */
export const RunNow = ({ resource }) =>
  html`<${DialogButton} label="Run now" kind="primary">${(close) => html`<${Request} resource=${resource} onCancel=${close} />`}<//>`;
