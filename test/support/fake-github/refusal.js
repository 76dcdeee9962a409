/** An error answer. */
export class Refusal extends Error {
  constructor(status, message, errors) {
    super(message);
    this.status = status;
    this.errors = errors;
  }
}

export function found(value) {
  if (value === undefined) throw new Refusal(404, "Not Found");
  return value;
}

export function unprocessable(reason) {
  return new Refusal(422, "Unprocessable Entity", [reason]);
}
