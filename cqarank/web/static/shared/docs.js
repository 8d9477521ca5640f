// The OpenAPI description as a page, with a form to try each operation.
import { direction, h, notice, prose, sentence } from "./dom.js";
import { call, live, request, warningOf } from "./requests.js";

let api;

function resolved(node) {
  return node?.$ref ? node.$ref.split("/").slice(1).reduce((part, key) => part[key], api) : node;
}

function fields(reference) {
  const schema = resolved(reference?.oneOf?.[0] ?? reference);
  if (!schema?.properties) return null;
  const items = Object.entries(schema.properties).map(([name, field]) => {
    const type = [field.type].flat().join(" or ");
    const optional = schema.required?.includes(name) ? "" : ", optional";
    const about = field.description ? `. ${field.description}` : "";
    return h("li", h("code", name), " ", h("span.faint", type + optional + about), fields(field.items));
  });
  return h("ul.fields", items);
}

/** Each string runs in its own direction, inside the left-to-right JSON. */
function json(value) {
  const parts = JSON.stringify(value, null, 2).split(/"((?:[^"\\]|\\.)*)"/);
  return parts.map((part, n) => (n % 2 ? ['"', h("bdi", direction(part), part), '"'] : part));
}

function trial(path, example) {
  const text = example && JSON.stringify(example, null, 2);
  const body = text && h("textarea", { rows: text.split("\n").length, spellcheck: "false", "aria-label": "Body" }, text);
  const output = h(".stack");
  async function load() {
    const reply = await request(`.${path}`, body?.value);
    const isJson = reply.headers.get("Content-Type") === "application/json";
    return { reply, shown: isJson ? json(await reply.json()) : await reply.text() };
  }
  const send = live(output, load, ({ reply, shown }) => [
    h(".row", h(reply.ok ? "span.chip.good" : "span.chip.bad", reply.status)),
    warningOf(reply) && notice("gold", sentence(warningOf(reply))),
    h("pre", shown),
  ]);
  return h(".stack", h("h3", "Try it"), body, h(".row", h("button.primary", { onclick: send }, "Send")), output);
}

function operation(path, method, { summary, description, requestBody, responses }) {
  const request = resolved(requestBody)?.content["application/json"];
  const refusal = resolved(responses["4XX"]);
  return h("section.card.stack", { "aria-label": path },
    h("h2.row", h("span.chip.good", method), h("code", path), h("span.faint", summary)),
    description && h("p", prose(description)),
    h(".sides",
      h(".stack",
        request && [h("h3", "Request"), fields(request.schema)],
        h("h3", `Reply: ${responses[200].description.replaceAll("`", "")}`),
        fields(responses[200].content["application/json"]?.schema),
        refusal && [h("h3", `Refusals: ${refusal.description}`), fields(refusal.content["application/json"].schema)]),
      trial(path, request?.example)));
}

function page(description) {
  api = description;
  const sections = Object.entries(api.paths).map(([path, methods]) =>
    Object.entries(methods).map(([method, details]) => operation(path, method.toUpperCase(), details)));
  return [h("p", prose(api.info.description)), sections];
}

live(document.querySelector("main"), () => call("openapi.json"), page)();
