// A function on the npm SDK that sets one annotation: the least that a function can do.
const { addAnnotation, run } = require('kpt-functions');

async function annotate(configs) {
  for (const item of configs.getAll()) addAnnotation(item, 'example.com/seen', 'true');
}
annotate.usage = 'Sets one annotation.';

void run(annotate);
