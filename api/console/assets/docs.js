// Starts Swagger UI, with defaults that make "Try it out" work without editing the request.

// A newcomer's sections come first, and any others after these.
const tagOrder = ["Wardrobe", "Wears and feedback", "Recommendations", "Preferences and gaps", "History and analytics", "Profile and plans", "Export and erasure"];
const getTagRank = (tag) => (tagOrder.includes(tag) ? tagOrder.indexOf(tag) : tagOrder.length);

// An Idempotency-Key with this value is replaced by a random one. An unchanged request keeps its key, and so shows a replay.
const automaticKey = "automatic";

const spec = await (await fetch("/openapi.json")).json();

// Returns an example with only the required fields. Swagger UI's own fills every field with a placeholder, which the API rejects.
function buildMinimalExample(schema) {
  const resolved = schema.$ref ? spec.components.schemas[schema.$ref.split("/").pop()] : schema;
  const { examples, enum: choices, items, properties, required = [], type, format, minimum } = resolved;
  if (examples ?? choices) return (examples ?? choices)[0];
  if (items) return [buildMinimalExample(items)];
  if (properties) return Object.fromEntries(required.map((name) => [name, buildMinimalExample(properties[name])]));
  if (format === "date-time") return new Date().toISOString();
  return { integer: minimum ?? 0, number: minimum ?? 0, boolean: false }[type] ?? "";
}

for (const operation of Object.values(spec.paths).flatMap(Object.values)) {
  const body = operation.requestBody?.content["application/json"];
  if (body) body.example = buildMinimalExample(body.schema);
  for (const parameter of operation.parameters ?? []) {
    if (parameter.name === "userId") parameter.example = "me";
    if (parameter.name === "Idempotency-Key" && parameter.required) parameter.example = automaticKey;
  }
}

const lastWrite = { fingerprint: "", idempotencyKey: "", consistencyToken: "" };

function addDefaultHeaders(request) {
  if (request.headers["Idempotency-Key"] === automaticKey) {
    const fingerprint = JSON.stringify([request.method, request.url, request.body]);
    if (fingerprint !== lastWrite.fingerprint) {
      Object.assign(lastWrite, { fingerprint, idempotencyKey: crypto.getRandomValues(new Uint32Array(3)).join("-") });
    }
    request.headers["Idempotency-Key"] = lastWrite.idempotencyKey;
  } else if (lastWrite.consistencyToken) {
    request.headers["Consistency-Token"] ||= lastWrite.consistencyToken; // so that a read reflects the last write
  }
  return request;
}

function saveConsistencyToken(response) {
  lastWrite.consistencyToken = response.headers["consistency-token"] ?? lastWrite.consistencyToken;
  return response;
}

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
darkScheme.onchange = () => document.documentElement.classList.toggle("dark-mode", darkScheme.matches);
darkScheme.onchange();

SwaggerUIBundle({
  spec,
  dom_id: "#swagger-ui",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null, // the default is a service on the internet
  persistAuthorization: false, // the key stays in this page's memory
  tagsSorter: (a, b) => getTagRank(a) - getTagRank(b),
  requestInterceptor: addDefaultHeaders,
  responseInterceptor: saveConsistencyToken,
});
