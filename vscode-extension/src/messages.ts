// Text for notifications.

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A notification makes a link of `[text](command:...)` and has no escape, so a zero-width space parts the two. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200B(');
}
