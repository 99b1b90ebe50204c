import escapeHtml from 'escape-html';

/** For a request that is too broken to be sent back to its app. */
export function errorPage(description: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>The app could not connect · Stagedoor</title>
<main style="max-width: 32rem; margin: 15vh auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif">
  <h1 style="font-size: 1.5rem">The app could not connect</h1>
  <p>Nothing was shared with it. Start again from the app, and finish in the browser that it opens.</p>
  <p>The reason: <code>${escapeHtml(description)}</code></p>
</main>
</html>`;
}
