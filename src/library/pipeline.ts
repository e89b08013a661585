import { FUNCTIONS } from '../../functions/index.ts';
import { pipelineOver } from '../../functions/pipeline/index.ts';

export const pipeline = pipelineOver(FUNCTIONS);
