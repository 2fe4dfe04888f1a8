// A trigger's condition as rows of field, test and value. What no simple test can say is kept as JSON, so nothing is lost.
import { html, useState } from '../../lib/html.js';
import { api, useAction } from '../../lib/api.js';
import { filledIn, parseJson } from '../../lib/format.js';
import { Field } from '../../lib/forms.js';
import { Chip, Notice, Problem, Time } from '../../lib/ui.js';

const TESTS = { is: 'is', not: 'is not', prefix: 'starts with', gte: 'is at least', gt: 'is more than', lte: 'is at most', lt: 'is less than',
  present: 'has a value', absent: 'has no value', json: 'matches JSON' };
const LITERAL = /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?|".*")$/;

const isScalars = (value) => [value].flat().every((each) => !(each instanceof Object));
const isBare = (value) => typeof value === 'string' && /^[^\s,"]([^,"]*[^\s,"])?$/.test(value) && !LITERAL.test(value);
const writeValues = (values) => [values].flat().map((each) => (isBare(each) ? each : JSON.stringify(each))).join(', ');

function readValues(text) {
  const values = (text.match(/\s*"(\\.|[^"\\])*"|[^,]+/g) ?? []).map((each) => each.trim()).filter(Boolean)
    .map((each) => (LITERAL.test(each) ? parseJson('A value', each) : each));
  return values.length === 1 ? values[0] : values;
}

function toRow([field, rule]) {
  if (isScalars(rule)) return { field, test: 'is', value: writeValues(rule) };
  const [[test, operand], ...more] = Object.entries(rule);
  if (!more.length && test === 'exists') return { field, test: operand ? 'present' : 'absent', value: '' };
  const simple = !more.length && ['not', 'prefix', 'gte', 'gt', 'lte', 'lt'].includes(test) && isScalars(operand);
  return simple ? { field, test, value: writeValues(operand) } : { field, test: 'json', value: JSON.stringify(rule) };
}

function toRule({ field, test, value }) {
  if (test === 'json') return parseJson(`The rule for ${field}`, value);
  if (test === 'present' || test === 'absent') return { exists: test === 'present' };
  return test === 'is' ? readValues(value) : { [test]: readValues(value) };
}

export const rowsOf = (where = {}) => Object.entries(where).map(toRow);

export function conditionOf(rows) {
  const where = new Map();
  for (const row of rows) {
    const [field, rule] = [row.field.trim(), toRule(row)];
    const other = where.get(field);
    const joins = (each) => each?.constructor === Object;
    if (where.has(field) && !(joins(other) && joins(rule) && Object.keys(rule).every((test) => !(test in other)))) {
      throw new Error(`${field} is tested twice in the same way. Put its values in one row, with commas between them.`);
    }
    where.set(field, other ? { ...other, ...rule } : rule);
  }
  return where.size ? Object.fromEntries(where) : undefined;
}

export const describe = (where) => rowsOf(where).map(({ field, test, value }) => `${field} ${TESTS[test]} ${value}`.trim());

function Trial({ event, subject, rows }) {
  const [results, setResults] = useState();
  const trial = useAction(async () => setResults((await api('POST', 'condition-trials', filledIn({ event, subject, where: conditionOf(rows) }))).items));
  const matching = results?.filter((each) => each.matches).length;
  const lost = results?.filter((each) => each.matches && each.noSubject).length;
  return html`
    <div class="row">
      <button type="button" onClick=${trial.run}>Try on recent events</button>
      <span role="status">${results && (results.length ? `${matching} of ${results.length} match` : 'No recent event has this type.')}</span>
    </div>
    <${Problem} error=${trial.error} />
    ${lost > 0 && html`<${Notice} tone="warn">
      <p>${lost === matching ? 'None of them would start a run' : `${lost} of them would start no run`}: the payload has no id at <code>${subject}</code>. Check the subject.</p>
    <//>`}
    ${results?.length > 0 && html`<ul class="list rows" tabindex="0">${results.map(({ event: { subject: about, time }, matches, whyNot, noSubject }) => html`<li>
      ${matches && noSubject ? html`<${Chip} value="no_subject" />` : html`<${Chip} tone=${matches ? 'good' : 'plain'}>${matches ? 'Matches' : 'No match'}<//>`}
      <span class="grow">${about && html`<strong>${about}</strong> `}${whyNot}</span>
      <${Time} at=${time} />
    </li>`)}</ul>`}`;
}

export function ConditionEditor({ event, subject, value: rows, onChange }) {
  const bind = (i, name) => ({ value: rows[i][name], onChange: (text) => onChange(rows.with(i, { ...rows[i], [name]: text })) });
  return html`<div class="stack tight inset">
    <h3>Only when all of these hold</h3>
    ${rows.map((row, i) => html`<div class="row bottom">
      <div class="grow"><${Field} label="Field" placeholder="ticket.status" code required ...${bind(i, 'field')} /></div>
      <${Field} label="Test" options=${Object.entries(TESTS)} ...${bind(i, 'test')} />
      <div class="grow">${!['present', 'absent'].includes(row.test) && html`<${Field} label="Value" placeholder="open, pending" code required ...${bind(i, 'value')} />`}</div>
      <button type="button" aria-label="Remove condition ${i + 1}" onClick=${() => onChange(rows.toSpliced(i, 1))}>Remove</button>
    </div>`)}
    <div class="row">
      <button type="button" onClick=${() => onChange([...rows, { field: '', test: 'is', value: '' }])}>Add a condition</button>
      <small>Commas mean “any of”. Put a number in quotes if the payload has it as text.</small>
    </div>
    <${Trial} key=${JSON.stringify([event, subject, rows])} event=${event} subject=${subject} rows=${rows} />
  </div>`;
}
