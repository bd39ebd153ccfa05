"""Java, JavaScript and TypeScript as they were written, each run by a driver in its own runtime.

A driver reads a JSON request from each line, and answers with a line that starts with a mark.

| The request has | The driver |
|---|---|
| `given`, `input`, `afresh` | sets those globals and that input, after loading anew if told |
| `call`, `on`, `arguments` | calls a function, a class or a method of the object `on` |
| `read` or `write`, and `on` | gets or sets fields of that object |

A reply has `result`, `printed`, `seconds` and the `values` of the names in `get`, or an `error`.
A value is `{"data": ...}`. One that has methods stays in the driver, and has its `id` too.
A long chain of links would overflow a stack, so an object that lies deep in a reply is written as
`{"@later": k}`, and stands at place k of the reply's list `later`.
"""
