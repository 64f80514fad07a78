// The Popover API, which Debian's TypeScript is too old to know.
interface HTMLElement {
  popover: string | null;
  showPopover(): void;
  hidePopover(): void;
}
