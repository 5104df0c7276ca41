/** The tags and words that the model can see, in groups. What a group is worth is learned. A change needs retraining. */

/** What an element is, by its tag, role or state. */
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
  Count = 31,
}

export const TAG_TRAITS: [traits: number, names: string][] = [
  [Trait.Navigation, "nav menu"],
  [Trait.Header, "header"],
  [Trait.Footer, "footer address"],
  [Trait.Aside, "aside"],
  [Trait.Main, "main"],
  [Trait.Article, "article"],
  [Trait.Section, "section"],
  [Trait.Form, "form fieldset"],
  [Trait.Figure, "figure"],
  [Trait.Dialog, "dialog"],
  [Trait.Control, "button label select option input textarea"],
  [Trait.List, "ul ol dl dir"],
  [Trait.Item, "li dt dd"],
  [Trait.Table, "table"],
  [Trait.Cell, "td"],
  [Trait.Cell | Trait.HeaderCell, "th"],
  [Trait.Quote, "blockquote"],
  [Trait.Disclosure, "details summary"],
  [Trait.Paragraph, "p"],
  [Trait.Heading | Trait.TopHeading, "h1"],
  [Trait.Heading, "h2 h3"],
  [Trait.Heading | Trait.MinorHeading, "h4 h5 h6"],
  [Trait.Caption, "figcaption"],
  [Trait.Code, "pre code kbd samp tt"],
  [Trait.Time, "time"],
  [Trait.Strong, "b strong"],
  [Trait.Emphasis, "i em"],
  [Trait.Small, "small cite"],
];

export const ROLE_TRAITS: [trait: Trait, roles: string][] = [
  [Trait.Navigation, "navigation menu menubar menuitem search toolbar"],
  [Trait.Header, "banner"],
  [Trait.Footer, "contentinfo"],
  [Trait.Aside, "complementary"],
  [Trait.Main, "main"],
  [Trait.Article, "article"],
  [Trait.Dialog, "dialog alertdialog tooltip alert status"],
  [Trait.Control, "button tab option listbox"],
  [Trait.Disclosure, "tabpanel"],
];

/** The bits of some groups of a vocabulary. */
export function bitsOf<Group extends string>(vocabulary: Record<Group, string>, ...groups: NoInfer<Group>[]): number {
  return groups.reduce((bits, group) => bits | (1 << Object.keys(vocabulary).indexOf(group)), 0);
}

/** Words in `class`, `id` and `itemprop`. `_` is the edge of a word. */
export const NAME_WORDS = {
  navigation: "_nav nav_ navbar navigation menu dropdown _skip toolbar topbar",
  header: "header masthead _top_ _logo announcement",
  footer: "footer _foot_ copyright colophon legal disclaimer disclosure",
  side: "sidebar side_bar _side_ _aside _rail_ secondary rightcol leftcol right_col left_col",
  widget: "widget _module _box_",
  body: `articlebody article_body article__body articlecontent article_content article__content articletext article_text
    entry_content entry_body entry_text entrytext postcontent post_content post__content postbody post_body post_text
    storybody story_body story_content story_text storytext blog_content bodytext body_text body_copy markdown _prose_
    richtext rich_text _rte_ wysiwyg text_editor news_content news_text news_body zhengwen honbun`,
  article: "article _story _entry _post_ _blog hentry _news_",
  content: "content",
  main: "_main primary",
  text: "_body_ paragraph _copy_ _txt_ description _desc_ overview _intro summary",
  comment: "comment disqus _respond _replies talkback kommentar comentario _cmt_ pinglun",
  forum: "message thread _topic forum _reply _answer _question bbwrapper discussion",
  related: `related recommend similar popular trending _more_ readmore also_ upsell cross_sell crosssell recent latest
    outbrain taboola suggest read_next mostread most_read recirc more_stories pullquote pull_quote xiangguan tuijian kanren`,
  share: "share sharing social follow facebook twitter addthis _print _like_",
  advert: "_ad_ _ads advert sponsor promo banner _dfp_ _cta_",
  signup: "newsletter subscri signup sign_up login signin register optin paywall _form_ contact",
  popup: "cookie consent gdpr modal popup overlay drawer dialog tooltip popover offcanvas _cart minicart",
  byline: "byline by_line author _autor _auteur _bio_ contributor dateline",
  member: "profile _user avatar signature _sig_ _member",
  meta: "_meta _date timestamp _time_ publish posted updated _info_",
  caption: "caption credit cutline bildunterschrift legende",
  media: "_photo _image _img_ _pic_ picture figure gallery galleries slideshow _video _media_ player",
  trail: "breadcrumb crumb pagina _pager _prev_ previous _next_ _tags_ _tag_ categor _toc_ table_of_content",
  hidden: "_hidden_ _hide_ sr_only screen_reader visually invisible _d_none mobile",
  title: "title heading headline _hero",
  card: "_card teaser excerpt _tile _item_ _thumb snippet carousel slider swiper _slide_ slick",
  product: "product _price collection",
  details: "_faq accordion _tab_ _tabs_ _spec_ _specs specification feature detail collaps",
  review: "review rating testimonial _stars_",
  filter: "filter facet _sort search refine",
  button: "_btn button action _controls_",
  note: "footnote reference citation reflist _note_ callout admonition quote",
};

/** Words in the `class` and `id` of `body`, and in the page's Open Graph type. */
export const PAGE_WORDS = {
  article: "article single_post _story _blog _news_",
  product: "product _pdp_",
  index: "collection categor archive listing _search _plp_",
  forum: "forum topic thread discussion question",
  site: "website _home page_template",
};

/** Words at the start of a line, in the languages most written on the web. `0` is any digit. */
export const LINE_WORDS = {
  share: `_share_ _tweet_ facebook twitter linkedin pinterest whatsapp instagram _follow_ _print_ _teilen partager compartir
    condividi compartilh оделит 分享 シェア 공유`,
  more: `read_more _see_more learn_more view_all _see_all show_more load_more continue_reading view_more click_here
    weiterlesen mehr_erfahren lire_la_suite savoir_plus leer_más leia_mais одробнее 更多 阅读全文 続きを読む もっと見る 더보기`,
  related: `_related _also_like _also_read read_also _see_also read_next _recommended _popular _trending _latest_ _recent_
    more_from _more_on_ most_read _similar_ you_may you_might _previous_ _next_ up_next lesen_sie ähnliche lire_aussi
    relacionad leggi_anche leia_também итайте 相关 相關 推荐 热门 上一篇 下一篇 関連 おすすめ 人気 관련`,
  comment: `_comment _reply _replies _responses leave_a_ kommentar comentario comentário омментар 评论 留言 コメント 댓글`,
  signup: `subscri newsletter sign_up sign_in _log_in _login _register _inbox _email _e_mail password abonn anmelden suscr
    одпис 订阅 登录 注册 ログイン 登録 구독 로그인`,
  copyright:
    "© copyright_0 copyright_c_ rights_reserved rechte_vorbehalten droits_réservés защищены 版权所有 版權所有 無断転載 저작권자",
  legal:
    "copyright privacy _terms_ cookie disclaimer affiliate commission datenschutz impressum derechos 版权 声明 著作権 무단",
  byline: `_posted _published _updated written_by _author _min_read minute_read reviewed_by reporting_by editing_by
    _autor publié publicado veröffentlicht втор_ 作者 编辑 編輯 来源 來源 发布 更新 投稿 기자`,
  date: `_jan_0 _feb_0 _mar_0 _apr_0 _may_0 _jun_0 _jul_0 _aug_0 _sep_0 _oct_0 _nov_0 _dec_0 january february _march_
    _april_ _june_ _july_ _august_ september october november december _ago_ 0:00 0000_00_00 00_00_0000 0年 0月 0년`,
  credit: `_photo _image_ getty _credit _source: _caption shutterstock unsplash _foto ото: 图片 写真 사진`,
  advert: "advertis sponsored anzeige werbung publicidad publicité еклама 广告 廣告 広告 광고",
  price: "$0 €0 0_€ 0€ £0 ¥0 ₹0 0円 0元 _price",
  shop: `add_to_ _cart_ buy_now _shop_ in_stock sold_out shipping wishlist quick_view _compare_ checkout _sort_by _filter
    warenkorb panier carrito 购物车 カート`,
  contact: `contact _call_ get_started _demo_ free_trial get_in_touch _book_ _schedule _request_ _download kontakt 联系
    問い合わせ`,
  contents:
    "_contents_ on_this_page in_this_article skip_to jump_to back_to_ _menu_ _home_ _search_ inhalt sommaire 目录 目次",
  notice: `contributed_to contributing: _reporting_ to_contact_ _reach_ can_be_reached originally_ this_article this_story
    this_post a_version_of _twitter: @ 责任编辑 原标题 本文 この記事`,
  tags: "_tags _tagged _categor filed_under _topics_ schlagw etiquetas 标签 タグ",
  member: "_joined _posts: _messages _member _likes _views _quote_ _said: _wrote: _report_ _edit _votes _points_",
  review: "_reviews _stars_ _rated _rating _verified _helpful",
  section: `_faq frequently_asked conclusion _summary takeaway _overview _description specification _features introduction`,
  about: "_about_ _references_ _sources_ _resources_ further_reading",
};
