// What the map asks of the site.

export class Refused extends Error {}

async function fetched(url, options) {
  try {
    return await fetch(url, options);
  } catch {
    throw new Refused("The site did not answer. Check your connection, and try again.");
  }
}

export async function read(url, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value);
  const response = await fetched(`${url}?${new URLSearchParams(given)}`);
  if (!response.ok) throw new Refused("The map could not be read. Try again in a moment.");
  return response;
}

// Runs an action, as its own page would. Gives its answer, with a `message` and an `id`.
export async function act(url, fields) {
  const body = new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  const response = await fetched(url, { method: "POST", body, headers: { "Warroom-Answer": "json" } });
  if (response.redirected) throw new Refused("You are signed out. Load the page again, and sign in.");
  const answer = await response.json().catch(() => ({ message: "That did not work. Load the page again." }));
  if (response.ok) return answer;
  throw new Refused(Object.values(answer.errors ?? {}).flat().join(" ") || answer.message);
}

// The page gives each route with 0 in place of the id or slug.
export const routeTo = (pattern, id) => pattern.replace("/0/", `/${id}/`);
