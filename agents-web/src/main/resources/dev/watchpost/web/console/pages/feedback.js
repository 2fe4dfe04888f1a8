import { html, useContext } from '../lib/html.js';
import { Directory, path } from '../lib/api.js';
import { Card, Empty, Loaded, PageHeader, Table } from '../lib/ui.js';
import { DAYS, FIGURES, usePrecision } from './feedback/precision.js';
import Ratings from './feedback/ratings.js';

export default function Feedback() {
  const precision = usePrecision();
  const directory = useContext(Directory);
  const agent = ({ agent: slug }) => (directory.has(slug) ? html`<a href=${path`#/agents/${slug}/feedback`}><strong>${directory.get(slug).name}</strong></a>` : slug);
  return html`
    <${PageHeader} title="Feedback" lead="Precision is the share of rated alerts that people found useful." />
    <${Card} title="The last ${DAYS / 7} weeks" flush><${Loaded} of=${precision}>${({ items, minRated }) => (items.length
      ? html`<${Table} columns=${[['Agent', agent], ...FIGURES]} rows=${items} />`
      : html`<${Empty} title="Nothing to tell yet">An agent has a precision once ${minRated} of its alerts are rated.<//>`)}<//><//>
    <${Ratings} onChange=${precision.reload} />`;
}
