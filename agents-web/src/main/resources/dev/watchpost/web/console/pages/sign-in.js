import { html, useEffect } from '../lib/html.js';
import { api, useAction } from '../lib/api.js';
import { Field, Form, useFields } from '../lib/forms.js';
import { Card, Problem } from '../lib/ui.js';

const WITHOUT_A_FORM = {
  closed: 'This console is closed: the application that hosts it has not said who may come in.',
  host: 'Sign in to the application that hosts this console, then reload this page.',
};

export default function SignIn({ session, token, onSignedIn }) {
  const [typed, bind] = useFields({});
  const signIn = async (secret) => {
    await api('POST', 'session', { token: secret });
    await onSignedIn();
  };
  const link = useAction(() => signIn(token));
  useEffect(() => {
    // Replacing the address keeps the token out of the browser's history.
    if (location.hash.startsWith('#/sign-in')) (token ? link.run() : Promise.resolve()).then(() => location.replace('#/'));
  }, [token]);
  return html`<main class="gate">
    <h1 class="brand"><img src="assets/mark.svg" alt="" />Watchpost</h1>
    <${Card}>
      ${WITHOUT_A_FORM[session.signIn] ?? html`<${Form} submit="Sign in" onSubmit=${() => signIn(typed.token)}>
        <${Problem} error=${link.error} />
        <${Field} label="Access token" type="password" autocomplete="current-password" required
          hint="Or open a sign-in link. Each link works once." ...${bind('token')} />
      <//>`}
    <//>
  </main>`;
}
