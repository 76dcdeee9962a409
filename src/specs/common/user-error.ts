/** Why specgate could not run, in words that the user can act on. It is shown without a stack trace. */
export class UserError extends Error {}
