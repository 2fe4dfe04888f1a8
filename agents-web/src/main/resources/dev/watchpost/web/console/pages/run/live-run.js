import { html } from '../../lib/html.js';
import { api, path } from '../../lib/api.js';
import { count, money, readable, words } from '../../lib/format.js';
import { ConfirmButton } from '../../lib/forms.js';
import { Card, Notice, Problem, RunLink } from '../../lib/ui.js';
import { useLiveRun } from './follow.js';
import Steps from './steps.js';
import { isFinal, isRejected, RunStatus } from './table.js';

export const CancelRun = ({ run }) => !isFinal(run) && html`
  <${ConfirmButton} label="Cancel run" title="Cancel this run?" danger onConfirm=${() => api('POST', path`runs/${run.id}/cancel`)}>
    It stops before its next step. Alerts that it has raised are still delivered.
  <//>`;

/** Why a run ended, unless it simply did its work. */
export const Ending = ({ run }) => run.reason && run.reason !== 'completed' && html`
  <${Notice} tone=${run.status === 'failed' && !isRejected(run) ? 'bad' : 'plain'}><p><strong>${words(run.reason)}.</strong> ${readable(run.detail)}</p><//>`;

/** A run as it happens, to show inside another page. */
export function LiveRun({ id }) {
  const { run, steps, error } = useLiveRun(id);
  return html`<${Problem} error=${error} />
    ${run && html`<${Card} title=${html`<${RunStatus} run=${run} />`} aside=${html`
      <small>${count(run.modelCalls, 'model call')}${run.cost > 0 && ` · cost ${money(run.cost)}`}</small>
      <${RunLink} id=${id}>Open run<//>
      <${CancelRun} run=${run} />`}>
      <${Steps} run=${run} steps=${steps} />
      <${Ending} run=${run} />
    <//>`}`;
}
