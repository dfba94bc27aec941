// Talking to the server that sent this page.

const token = new URLSearchParams(location.search).get("token");
export const pageAt = (path) => `${path}?token=${encodeURIComponent(token)}`;

/** Each resolves to the reply, or rejects with a message for the user. */
export const api = async (method, path, body) => (await replyTo(method, path, body)).json();
export const download = async (path) => (await replyTo("GET", path)).blob();

async function replyTo(method, path, body) {
  const headers = { "X-Reqloom-Token": token };
  if (body && !(body instanceof Blob))
    [body, headers["Content-Type"]] = [JSON.stringify(body), "application/json"];
  const reply = await fetch(`/api/${path}`, { method, headers, body }).catch(() => {
    throw new Error(
      "Reqloom is no longer running. Start `reqloom review` again, and open its new address.",
    );
  });
  if (reply.status === 403) throw new Error(await reply.text());
  if (!reply.ok) throw new Error((await reply.json()).error);
  return reply;
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function timeLeft({ seconds_left: seconds }) {
  if (!seconds || seconds < 3) return "";
  return seconds < 90 ? `${Math.round(seconds)} s left` : `${Math.round(seconds / 60)} min left`;
}
