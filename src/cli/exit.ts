/** The process's exit codes. */
export const Exit = { success: 0, findings: 1, badInput: 2 } as const;
export type Exit = (typeof Exit)[keyof typeof Exit];
