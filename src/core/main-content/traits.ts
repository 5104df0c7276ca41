/** What the model knows of an element by its tag, role or state. A change needs retraining. */

import { WordGroup } from "../bytes/word-finder.js";
import { FIXED_TAGS, tagsOf } from "../html/tag-names.js";

export const enum Trait {
  Navigation = 1 << 0,
  Header = 1 << 1,
  Footer = 1 << 2,
  Aside = 1 << 3,
  Main = 1 << 4,
  Article = 1 << 5,
  Section = 1 << 6,
  Form = 1 << 7,
  Figure = 1 << 8,
  Dialog = 1 << 9,
  Hidden = 1 << 10,
  Control = 1 << 11,
  List = 1 << 12,
  Item = 1 << 13,
  Table = 1 << 14,
  Quote = 1 << 15,
  Disclosure = 1 << 16,
  Link = 1 << 17,
  /** The traits up to here tell of everything inside the element. The rest tell only of one block. */
  Inherited = 18,
  Paragraph = 1 << 18,
  TopHeading = 1 << 19,
  Heading = 1 << 20,
  MinorHeading = 1 << 21,
  Caption = 1 << 22,
  Code = 1 << 23,
  Time = 1 << 24,
  Strong = 1 << 25,
  Emphasis = 1 << 26,
  Small = 1 << 27,
  HeaderCell = 1 << 28,
  /** Next to a `br`. */
  Broken = 1 << 29,
  Cell = 1 << 30,
  Subheading = 1 << 31,
  Count = 32,
}

export const TRAITS_BY_TAG: Int32Array = traitsByTag();

function traitsByTag(): Int32Array {
  const rows = [
    new WordGroup(Trait.Navigation, "nav menu"),
    new WordGroup(Trait.Header, "header"),
    new WordGroup(Trait.Footer, "footer address"),
    new WordGroup(Trait.Aside, "aside"),
    new WordGroup(Trait.Main, "main"),
    new WordGroup(Trait.Article, "article"),
    new WordGroup(Trait.Section, "section"),
    new WordGroup(Trait.Form, "form fieldset"),
    new WordGroup(Trait.Figure, "figure"),
    new WordGroup(Trait.Dialog, "dialog"),
    new WordGroup(Trait.Control, "button label select option input textarea"),
    new WordGroup(Trait.List, "ul ol dl dir"),
    new WordGroup(Trait.Item, "li dt dd"),
    new WordGroup(Trait.Table, "table"),
    new WordGroup(Trait.Cell, "td"),
    new WordGroup(Trait.Cell | Trait.HeaderCell, "th"),
    new WordGroup(Trait.Quote, "blockquote"),
    new WordGroup(Trait.Disclosure, "details summary"),
    new WordGroup(Trait.Paragraph, "p"),
    new WordGroup(Trait.Heading | Trait.TopHeading, "h1"),
    new WordGroup(Trait.Heading, "h2"),
    new WordGroup(Trait.Heading | Trait.Subheading, "h3"),
    new WordGroup(Trait.Heading | Trait.MinorHeading, "h4 h5 h6"),
    new WordGroup(Trait.Caption, "figcaption"),
    new WordGroup(Trait.Code, "pre code kbd samp tt"),
    new WordGroup(Trait.Time, "time"),
    new WordGroup(Trait.Strong, "b strong"),
    new WordGroup(Trait.Emphasis, "i em"),
    new WordGroup(Trait.Small, "small cite"),
  ];
  const traits = new Int32Array(FIXED_TAGS);
  for (let row = 0; row < rows.length; row++) {
    const tags = tagsOf(rows[row].words);
    for (let index = 0; index < tags.length; index++) traits[tags[index]] = rows[row].bits;
  }
  return traits;
}

/** Values of `role`. */
export function roleWords(): WordGroup[] {
  return [
    new WordGroup(Trait.Navigation, "_navigation_ _menu_ _menubar_ _menuitem_ _search_ _toolbar_"),
    new WordGroup(Trait.Header, "_banner_"),
    new WordGroup(Trait.Footer, "_contentinfo_"),
    new WordGroup(Trait.Aside, "_complementary_"),
    new WordGroup(Trait.Main, "_main_"),
    new WordGroup(Trait.Article, "_article_"),
    new WordGroup(Trait.Dialog, "_dialog_ _alertdialog_ _tooltip_ _alert_ _status_"),
    new WordGroup(Trait.Control, "_button_ _tab_ _option_ _listbox_"),
    new WordGroup(Trait.Disclosure, "_tabpanel_"),
  ];
}
