export const NAVIGATION = [
  ['/', 'Overview'],
  ['/agents', 'Agents'],
  ['/workflows', 'Workflows'],
  ['/runs', 'Runs'],
  ['/approvals', 'Review queue'],
  ['/alerts', 'Alerts'],
  ['/trail', 'Why did this not fire?'],
  ['/skills', 'Skills'],
  ['/backtests', 'Backtests'],
  ['/changes', 'Changes'],
];

// The first that matches wins. A page is the default export of its file in pages/, and is given these parameters.
const PAGES = [
  ['/', 'overview'],
  ['/agents', 'agents'],
  ['/agents/[+]', 'new-agent'],
  ['/agents/:slug', 'agent'],
  ['/agents/:slug/:tab', 'agent'],
  ['/workflows', 'workflows'],
  ['/workflows/:slug', 'workflow'],
  ['/runs', 'runs'],
  ['/runs/:id', 'run'],
  ['/approvals', 'approvals'],
  ['/alerts', 'alerts'],
  ['/alerts/:tab', 'alerts'],
  ['/trail', 'trail'],
  ['/skills', 'skills'],
  ['/skills/:owner/:name', 'skill'],
  ['/backtests', 'backtests'],
  ['/backtests/:id', 'backtest'],
  ['/changes', 'changes'],
];

export function pageAt(route) {
  for (const [pattern, file] of PAGES) {
    const match = route.match(`^${pattern.replace(/:(\w+)/g, '(?<$1>[\\w.-]+)')}$`);
    if (match) return { file, parameters: { ...match.groups } };
  }
  return { file: 'not-found', parameters: {} };
}
