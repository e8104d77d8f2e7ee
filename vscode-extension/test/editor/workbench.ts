// What a user does in VS Code's window. Every step waits for what it needs to see.

import {setTimeout as pause} from 'node:timers/promises';
import type {FrameLocator, Locator, Page} from 'playwright-core';

export const patienceMs = 120_000;

/** Does something until it does not throw, for what the window gives no sign of being ready for. */
export async function eventually(attempt: () => unknown): Promise<void> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      await attempt();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(100);
    }
  }
}

/** How long one of those attempts waits. */
export const briefly = {timeout: 5000};

export class Workbench {
  constructor(readonly page: Page) {}

  /** The editor in the first column. */
  get editor(): Locator {
    return this.page.locator('.editor-group-container').first().locator('.editor-instance > .monaco-editor');
  }

  get targetItem(): Locator {
    return this.page.locator('.statusbar-item[id="gfxasm.gfxasm.target"]');
  }

  get webview(): FrameLocator {
    return this.page.frameLocator('iframe.webview:visible').frameLocator('#active-frame');
  }

  /** What the inspector draws on an operand. */
  get operandMark(): Locator {
    return this.editor.locator('.view-overlays [class*="TextEditorDecorationType"]').first();
  }

  line(text: string): Locator {
    return this.editor.locator('.view-line', {hasText: text});
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator('.notification-toast', {hasText: text});
  }

  async open(name: string): Promise<void> {
    await this.page.locator('.explorer-folders-view').getByText(name, {exact: true}).click();
    await this.editor.and(this.page.locator(`[data-uri$="/${name}"]`)).waitFor();
  }

  /** Picks from the list that is open, after typing `typed` into it. */
  async pick(label: string, typed = label): Promise<void> {
    await this.page.locator('.quick-input-box input').fill(typed);
    await this.page.locator('.quick-input-list .monaco-list-row', {hasText: label}).first().click();
  }

  /** The palette lists what was enabled when it opened, and a file may get its language only after that. */
  async run(command: string): Promise<void> {
    const row = this.page.locator('.quick-input-list .monaco-list-row:visible', {hasText: command}).first();
    await eventually(async () => {
      await this.page.keyboard.press('F1');
      await this.page.locator('.quick-input-box input').fill(`>${command}`);
      try {
        await row.waitFor(briefly);
      } catch (error) {
        await this.page.keyboard.press('Escape');
        throw error;
      }
    });
    await row.click();
  }

  async chooseTarget(label: string): Promise<void> {
    await this.targetItem.click();
    await this.page.locator('.quick-input-title', {hasText: 'Target:'}).waitFor();
    await this.pick(label);
  }

  async moveTo(line: number, column: number): Promise<void> {
    await this.page.locator('.tab.active').first().click();
    await this.page.keyboard.press('Control+g');
    await this.pick(`Go to line ${line}`, `:${line}:${column}`);
    await this.page.locator('[id="status.editor.selection"]', {hasText: `Ln ${line}, Col ${column}`}).waitFor();
  }

  /** Presses keys that open a widget, until it opens with this text. */
  async summon(keys: string[], widget: string, text: string): Promise<Locator> {
    const found = this.page.locator(`${widget}:visible`, {hasText: text}).first();
    await eventually(async () => {
      for (const key of ['Escape', ...keys]) await this.page.keyboard.press(key);
      await found.waitFor(briefly);
    });
    return found;
  }

  hover(text: string): Promise<Locator> {
    return this.summon(['Control+k', 'Control+i'], '.monaco-hover', text);
  }

  suggestion(text: string): Promise<Locator> {
    return this.summon(['Control+Space'], '.suggest-widget .monaco-list-row', text);
  }

  async waitForErrors(count: number): Promise<void> {
    await this.page.locator('[id="status.problems"]', {hasText: new RegExp(`^\\s*${count}\\s`)}).waitFor();
  }

  async waitForLanguage(name: string): Promise<void> {
    await this.page.locator('[id="status.editor.mode"]', {hasText: name}).waitFor();
  }
}
