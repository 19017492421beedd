// Parses the document on standard input, and prints the parser's errors and warnings, message fields and operation ids.
const { readFileSync } = require("node:fs");
const { Parser } = require("@asyncapi/parser");
const { AvroSchemaParser } = require("@asyncapi/avro-schema-parser");

const WARNING = 1;

new Parser({ schemaParsers: [AvroSchemaParser()] }).parse(readFileSync(0, "utf8")).then(({ document, diagnostics }) => {
  const messages = document?.components().messages().all() ?? [];
  console.log(JSON.stringify({
    errors: diagnostics.filter((d) => d.severity <= WARNING).map((d) => `${d.path.join(".")}: ${d.message}`),
    fields: Object.fromEntries(messages.map((m) => [m.id(), Object.keys(m.payload().properties())])),
    operations: document?.operations().all().map((o) => o.id()),
  }));
});
