import { html } from '../../lib/html.js';
import { useGet } from '../../lib/api.js';
import { readable, sentence } from '../../lib/format.js';
import { Card, Problem, Table, Time } from '../../lib/ui.js';

const COLUMNS = [
  ['What is down', (breaker) => html`<strong>${sentence(breaker.dependency)}</strong><p class="muted">${readable(breaker.detail)}</p>`],
  ['Failing since', (breaker) => html`<${Time} at=${breaker.since} />`],
  ['Next try', (breaker) => html`<${Time} at=${breaker.nextAttempt} />`],
];

export default function Breakers() {
  const { data, error, reload } = useGet('breakers', 5);
  return html`
    <${Problem} error=${error} retry=${reload} />
    ${data?.items.length > 0 && html`<${Card} title="Open breakers" flush aside=${html`<small>Work that needs one of these waits. The first call that works releases it all.</small>`}>
      <${Table} columns=${COLUMNS} rows=${data.items} />
    <//>`}`;
}
