// A YAML editor that can mark lines. Tab leaves it, so the keyboard is never trapped.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type Line } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export interface Mark {
  line: number;
  level: "error" | "warning" | "info";
  text: string;
}

const highlighting = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--key)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: [tags.comment, tags.meta], color: "var(--muted)" },
]);

const theme = EditorView.theme({
  "&": { flex: "1", minHeight: "0", fontSize: "0.82rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-content": { caretColor: "var(--text)", outline: "none" },
  ".cm-gutters, .cm-tooltip": { background: "var(--pane)", color: "var(--muted)", borderColor: "var(--line)" },
  ".cm-lintRange-error": { backgroundColor: "color-mix(in srgb, var(--denial) 14%, transparent)" },
});

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, invitation: string, onChange: () => void) {
    this.extensions = [
      placeholder(invitation),
      lineNumbers(),
      lintGutter(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      yaml(),
      syntaxHighlighting(highlighting),
      theme,
      EditorView.contentAttributes.of({ "aria-label": parent.textContent ?? "" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Undo brings back what was there. */
  set text(insert: string) {
    if (insert === this.text) return;
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Undo can't go back past this. */
  start(doc: string): void {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
  }

  mark(marks: Mark[]): void {
    const diagnostic = ({ line, level, text }: Mark): Diagnostic => {
      const { from, to, text: content } = this.line(line);
      return { from: from + Math.max(content.search(/\S/), 0), to, severity: level, message: text };
    };
    this.view.dispatch(setDiagnostics(this.view.state, marks.map(diagnostic)));
  }

  /** To the start of the line, where its key is. */
  goTo(line: number): void {
    const { from, text } = this.line(line);
    const anchor = from + Math.max(text.search(/\S/), 0);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.scrollDOM.scrollLeft = 0;
    this.view.focus();
  }

  focus(): void {
    this.view.focus();
  }

  private line(number: number): Line {
    return this.view.state.doc.line(Math.min(Math.max(number, 1), this.view.state.doc.lines));
  }
}
