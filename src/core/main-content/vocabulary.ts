/** The words that the model can see, in groups. What a group is worth is learned. A change needs retraining. */

import { WordGroup } from "../bytes/word-finder.js";

/** Words in `class`, `id` and `itemprop`. `_` is the edge of a word. */
export const enum Name {
  Navigation = 1 << 0,
  Header = 1 << 1,
  Footer = 1 << 2,
  Side = 1 << 3,
  Widget = 1 << 4,
  Body = 1 << 5,
  Article = 1 << 6,
  Content = 1 << 7,
  Main = 1 << 8,
  Text = 1 << 9,
  Comment = 1 << 10,
  Forum = 1 << 11,
  Related = 1 << 12,
  Share = 1 << 13,
  Advert = 1 << 14,
  Signup = 1 << 15,
  Popup = 1 << 16,
  Byline = 1 << 17,
  Member = 1 << 18,
  Meta = 1 << 19,
  Caption = 1 << 20,
  Media = 1 << 21,
  Trail = 1 << 22,
  Hidden = 1 << 23,
  Title = 1 << 24,
  Card = 1 << 25,
  Product = 1 << 26,
  Details = 1 << 27,
  Review = 1 << 28,
  /** Parts of a text that do not look like one: its footnotes, and the lists of a recipe. */
  Supplement = 1 << 29,
  Button = 1 << 30,
  Note = 1 << 31,
  Count = 32,
}

export function nameWords(): WordGroup[] {
  return [
    new WordGroup(Name.Navigation, "_nav nav_ navbar navigation menu dropdown _skip toolbar topbar"),
    new WordGroup(Name.Header, "header masthead _top_ _logo announcement"),
    new WordGroup(Name.Footer, "footer _foot_ copyright colophon legal disclaimer disclosure"),
    new WordGroup(Name.Side, "sidebar side_bar _side_ _aside _rail_ secondary rightcol leftcol right_col left_col"),
    new WordGroup(Name.Widget, "widget _module _box_"),
    new WordGroup(
      Name.Body,
      `articlebody article_body article__body articlecontent article_content article__content articletext article_text
      entry_content entry_body entry_text entrytext postcontent post_content post__content postbody post_body post_text
      storybody story_body story_content story_text storytext blog_content bodytext body_text body_copy markdown _prose_
      richtext rich_text _rte_ wysiwyg text_editor news_content news_text news_body zhengwen honbun
      article__text articletxt artikeltext postmessage post_message message_body message_content comment_body comment_content
      comment_text commentbody commenttext reply_content _cooked_ bbwrapper`,
    ),
    new WordGroup(Name.Article, "article _story _entry _post_ _blog hentry _news_"),
    new WordGroup(Name.Content, "content"),
    new WordGroup(Name.Main, "_main primary"),
    new WordGroup(Name.Text, "_body_ paragraph _copy_ _txt_ description _desc_ overview _intro summary"),
    new WordGroup(Name.Comment, "comment disqus _respond _replies talkback kommentar comentario _cmt_ pinglun koment"),
    new WordGroup(Name.Forum, "message thread _topic forum _reply _answer _question discussion"),
    new WordGroup(
      Name.Related,
      `related recommend similar popular trending _more_ readmore also_ upsell cross_sell crosssell recent latest
      outbrain taboola suggest read_next mostread most_read recirc more_stories pullquote pull_quote xiangguan tuijian kanren`,
    ),
    new WordGroup(Name.Share, "share sharing social follow facebook twitter addthis _print _like_"),
    new WordGroup(Name.Advert, "_ad_ _ads advert sponsor promo banner _dfp_ _cta_"),
    new WordGroup(Name.Signup, "newsletter subscri signup sign_up login signin register optin paywall _form_ contact"),
    new WordGroup(
      Name.Popup,
      "cookie consent gdpr modal popup overlay drawer dialog tooltip popover offcanvas _cart minicart",
    ),
    new WordGroup(Name.Byline, "byline by_line author _autor _auteur _bio_ contributor dateline"),
    new WordGroup(Name.Member, "profile _user avatar signature _sig_ _member"),
    new WordGroup(Name.Meta, "_meta _date timestamp _time_ publish posted updated _info_"),
    new WordGroup(Name.Caption, "caption credit cutline bildunterschrift legende"),
    new WordGroup(
      Name.Media,
      "_photo _image _img_ _pic_ picture figure gallery galleries slideshow _video _media_ player",
    ),
    new WordGroup(
      Name.Trail,
      "breadcrumb crumb pagina _pager _prev_ previous _next_ _tags_ _tag_ categor _toc_ table_of_content",
    ),
    new WordGroup(Name.Hidden, "_hidden_ _hide_ sr_only screen_reader visually invisible _d_none mobile"),
    new WordGroup(Name.Title, "title heading headline _hero"),
    new WordGroup(Name.Card, "_card teaser excerpt _tile _item_ _thumb snippet carousel slider swiper _slide_ slick"),
    new WordGroup(Name.Product, "product _price collection"),
    new WordGroup(Name.Details, "_faq accordion _tab_ _tabs_ _spec_ _specs specification feature detail collaps"),
    new WordGroup(Name.Review, "review rating testimonial _stars_"),
    new WordGroup(Name.Supplement, "footnote foot_note endnote fussnote reflist ingredient zutaten recipe_instruction"),
    new WordGroup(Name.Button, "_btn button action _controls_ filter facet _sort search refine"),
    new WordGroup(Name.Note, "reference citation _note_ callout admonition quote"),
  ];
}

/** The kinds of page. */
export const enum PageWord {
  Article = 1 << 0,
  Product = 1 << 1,
  Index = 1 << 2,
  Forum = 1 << 3,
  Site = 1 << 4,
  Manual = 1 << 5,
  Count = 6,
}

/** Words in the `class` and `id` of `body`, and in the page's Open Graph type. */
export function pageWords(): WordGroup[] {
  return [
    new WordGroup(PageWord.Article, "article single_post _story _blog _news_"),
    new WordGroup(PageWord.Product, "product _pdp_"),
    new WordGroup(PageWord.Index, "collection categor archive listing _search _plp_"),
    new WordGroup(PageWord.Forum, "forum topic thread discussion question"),
    new WordGroup(PageWord.Site, "website _home page_template"),
    new WordGroup(PageWord.Manual, "_docs_ _doc_ documentation _manual"),
  ];
}

/** Words in the types of schema.org. */
export function typeWords(): WordGroup[] {
  return [
    new WordGroup(PageWord.Article, "article blog_posting _recipe_"),
    new WordGroup(PageWord.Product, "_product_"),
    new WordGroup(PageWord.Index, "collection_page item_list search_results"),
    new WordGroup(PageWord.Forum, "forum_posting qapage social_media_posting"),
    new WordGroup(PageWord.Site, "_service_ _business_ faqpage"),
    new WordGroup(PageWord.Manual, "tech_article apireference"),
  ];
}

/** Words in a forum's title, or in the name of its software. */
export function forumWords(): WordGroup[] {
  return [
    new WordGroup(
      PageWord.Forum,
      "_forums_ message_board 论坛 論壇 掲示板 _discuz _discourse_ vbulletin phpbb xenforo",
    ),
  ];
}

/** Words in the address that a page gives for itself. */
export function addressWords(): WordGroup[] {
  return [
    new WordGroup(PageWord.Article, "_article _artikel _blog news _story_ _0000_00_"),
    new WordGroup(PageWord.Product, "_product _p_ _dp_ _item_ _itm_"),
    new WordGroup(PageWord.Index, "_collections_ _categor _c_ _shop_ _tag_ _search_ _browse_"),
    new WordGroup(
      PageWord.Forum,
      "forum _topic_ viewtopic thread discuss _questions_ _community_ _comments_ _t_ _bbs_",
    ),
    new WordGroup(PageWord.Site, "_service _solutions_ _features_ _pricing_ _about_"),
    new WordGroup(PageWord.Manual, "_docs_ _doc_ documentation _manual _reference_ _api_ _wiki_"),
  ];
}

/** Words at the start of a line, in the languages most written on the web. `0` is any digit. */
export const enum LineWord {
  Share = 1 << 0,
  More = 1 << 1,
  Related = 1 << 2,
  Comment = 1 << 3,
  Signup = 1 << 4,
  Copyright = 1 << 5,
  Legal = 1 << 6,
  Byline = 1 << 7,
  Date = 1 << 8,
  Credit = 1 << 9,
  Advert = 1 << 10,
  Price = 1 << 11,
  Shop = 1 << 12,
  Contact = 1 << 13,
  Contents = 1 << 14,
  Notice = 1 << 15,
  Tags = 1 << 16,
  Member = 1 << 17,
  Review = 1 << 18,
  Section = 1 << 19,
  About = 1 << 20,
  Supplement = 1 << 21,
  Count = 22,
}

export function lineWords(): WordGroup[] {
  return [
    new WordGroup(
      LineWord.Share,
      `_share_ _tweet_ facebook twitter linkedin pinterest whatsapp instagram _follow_ _print_ _teilen partager compartir
      condividi compartilh оделит udostępnij _delen paylaş bagikan 分享 シェア 공유`,
    ),
    new WordGroup(
      LineWord.More,
      `read_more _see_more learn_more view_all _see_all show_more load_more continue_reading view_more click_here
      weiterlesen mehr_erfahren lire_la_suite savoir_plus leer_más leia_mais одробнее więcej ερισσότερα selengkapnya devamı 更多 阅读全文 続きを読む もっと見る 더보기`,
    ),
    new WordGroup(
      LineWord.Related,
      `_related _also_like _also_read read_also _see_also read_next _recommended _popular _trending _latest_ _recent_
      more_from _more_on_ most_read _similar_ you_may you_might _previous_ _next_ _previous: _next: up_next lesen_sie ähnliche lire_aussi
      relacionad leggi_anche leia_também итайте по_теме czytaj_ zobacz_ χετικ ιαβάστε lees_ook baca_juga mehr_zum auch_interess 相关 相關 推荐 热门 上一篇 下一篇 関連 おすすめ 人気 관련`,
    ),
    new WordGroup(
      LineWord.Comment,
      `_comment _reply _replies _responses leave_a_ kommentar comentario comentário омментар komentar χόλι _yorum 评论 留言 コメント 댓글`,
    ),
    new WordGroup(
      LineWord.Signup,
      `subscri newsletter sign_up sign_in _log_in _login _register _inbox _email _e_mail password abonn anmelden suscr
      одпис егистр zaloguj 订阅 登录 注册 ログイン 登録 구독 로그인`,
    ),
    new WordGroup(
      LineWord.Copyright,
      "© copyright_0 copyright_c_ rights_reserved rechte_vorbehalten droits_réservés защищены zastrzeżone derechos_reservados direitos_reservados diritti_riservati 版权所有 版權所有 無断転載 저작권자",
    ),
    new WordGroup(
      LineWord.Legal,
      "copyright privacy _terms_ cookie disclaimer affiliate commission datenschutz impressum derechos _zustimm einwillig prywatno ерепечат 版权 声明 著作権 무단",
    ),
    new WordGroup(
      LineWord.Byline,
      `_posted _published _updated written_by _author _min_read minute_read reviewed_by reporting_by editing_by
      _autor publié publicado veröffentlicht втор_ сточник źródło _quelle: 作者 编辑 編輯 来源 來源 发布 更新 投稿 기자`,
    ),
    new WordGroup(
      LineWord.Date,
      `_jan_0 _feb_0 _mar_0 _apr_0 _may_0 _jun_0 _jul_0 _aug_0 _sep_0 _oct_0 _nov_0 _dec_0 january february _march_
      _april_ _june_ _july_ _august_ september october november december _ago_ 0:00 0000_00_00 00_00_0000 0年 0月 0년`,
    ),
    new WordGroup(
      LineWord.Credit,
      `_photo _image_ getty _credit _source: _caption shutterstock unsplash _foto ото: 图片 写真 사진`,
    ),
    new WordGroup(
      LineWord.Advert,
      "advertis sponsored anzeige werbung publicidad publicité еклама reklam 广告 廣告 広告 광고",
    ),
    new WordGroup(LineWord.Price, "$0 €0 0_€ 0€ £0 ¥0 ₹0 0円 0元 _price"),
    new WordGroup(
      LineWord.Shop,
      `add_to_ _cart_ buy_now _shop_ in_stock sold_out shipping wishlist quick_view _compare_ checkout _sort_by _filter
      warenkorb panier carrito 购物车 カート`,
    ),
    new WordGroup(
      LineWord.Contact,
      `contact _call_ get_started _demo_ free_trial get_in_touch _book_ _schedule _request_ _download kontakt 联系
      問い合わせ`,
    ),
    new WordGroup(
      LineWord.Contents,
      "_contents_ on_this_page in_this_article skip_to jump_to back_to_ _menu_ _home_ _search_ inhalt sommaire 目录 目次",
    ),
    new WordGroup(
      LineWord.Notice,
      `contributed_to contributing: _reporting_ to_contact_ _reach_ can_be_reached originally_ this_article this_story
      this_post a_version_of _twitter: @ 责任编辑 原标题 本文 この記事`,
    ),
    new WordGroup(LineWord.Tags, "_tags _tagged _categor filed_under _topics_ schlagw etiquetas 标签 タグ"),
    new WordGroup(
      LineWord.Member,
      "_joined _posts: _messages _member _likes _views _quote_ _said: _wrote: _report_ _edit _votes _points_ 发表于 回复 楼主 积分 _beiträge ообщени",
    ),
    new WordGroup(LineWord.Review, "_reviews _stars_ _rated _rating _verified _helpful"),
    new WordGroup(
      LineWord.Section,
      `_faq frequently_asked conclusion _summary takeaway _overview _description specification _features introduction`,
    ),
    new WordGroup(LineWord.About, "_about_ _references_ _sources_ _resources_ further_reading"),
    new WordGroup(
      LineWord.Supplement,
      `_ingredient _ingrédient _zutaten składniki нгредиент 材料 食材 用料 재료 _footnotes _endnotes _fußnoten римечания 脚注
      注释`,
    ),
  ];
}
