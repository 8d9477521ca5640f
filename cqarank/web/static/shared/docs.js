// The OpenAPI description as a page, with a form to try each operation.
import { direction, h, notice, prose, sentence } from "./dom.js";
import { call, livePanel, request, warningOf } from "./requests.js";

let api;

function resolved(schema) {
  return schema.$ref ? { ...api.components.schemas[schema.$ref.split("/").at(-1)], ...schema } : schema;
}

/** The schemas that a value may have. A union has several. */
function alternatives(schema) {
  return (schema.oneOf ?? schema.anyOf ?? [schema]).map(resolved).filter(({ type }) => type !== "null");
}

/** The fields of an object, or of a list's items. For a union, they are those of its first form. */
function fields(reference) {
  const [schema] = alternatives(reference);
  if (schema.items) return fields(schema.items);
  if (!schema.properties) return null;
  const items = Object.entries(schema.properties).map(([name, field]) => {
    const type = alternatives(field).map((each) => each.type).join(" or ");
    const optional = schema.required?.includes(name) ? "" : ", optional";
    const fallback = typeof field.default === "number" ? `, ${field.default} by default` : "";
    const about = field.description && [". ", prose(field.description)];
    return h("li", h("code", name), " ", h("span.faint", type + optional + fallback, about), fields(field));
  });
  return h("ul.fields", items);
}

/** Each string runs in its own direction, inside the left-to-right JSON. */
function json(value) {
  const parts = JSON.stringify(value, null, 2).split(/"((?:[^"\\]|\\.)*)"/);
  return parts.map((part, n) => (n % 2 ? ['"', h("bdi", direction(part), part), '"'] : part));
}

function requestForm(path, example) {
  const text = example && JSON.stringify(example, null, 2);
  const body = text && h("textarea", { rows: text.split("\n").length, spellcheck: "false", "aria-label": "Body" }, text);
  const output = h(".stack");
  async function load() {
    const reply = await request(`.${path}`, body?.value);
    const isJson = reply.headers.get("Content-Type") === "application/json";
    return { reply, shown: isJson ? json(await reply.json()) : await reply.text() };
  }
  const send = livePanel(output, load, ({ reply, shown }) => [
    h(".row", h(reply.ok ? "span.chip.good" : "span.chip.bad", reply.status)),
    warningOf(reply) && notice("gold", sentence(warningOf(reply))),
    h("pre", shown),
  ]);
  return h(".stack", h("h3", "Try it"), body, h(".row", h("button.primary", { onclick: send }, "Send")), output);
}

function operation(path, method, { summary, description, requestBody, responses }) {
  const request = requestBody?.content["application/json"];
  const reply = responses[200].content["application/json"];
  return h("section.card.stack", { "aria-label": path },
    h("h2.row", h("span.chip.good", method), h("code", path), h("span.faint", summary)),
    description && h("p", prose(description)),
    h(".sides",
      h(".stack",
        request && [h("h3", "Request"), fields(request.schema)],
        reply && [h("h3", "Reply"), fields(reply.schema)]),
      requestForm(path, request?.example)));
}

function page(description) {
  api = description;
  const sections = Object.entries(api.paths).map(([path, methods]) =>
    Object.entries(methods).map(([method, details]) => operation(path, method.toUpperCase(), details)));
  return [h("p", prose(api.info.description)), sections];
}

livePanel(document.querySelector("main"), () => call("openapi.json"), page)();
