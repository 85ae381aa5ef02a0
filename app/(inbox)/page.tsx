/** The layout draws the inbox. */
export default function InboxPage(): null {
  return null;
}
