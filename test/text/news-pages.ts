/** An invented news story in several languages, and the layouts that sites wrap such a story in. */

export const STORIES = {
  English: {
    headline: "Harbour bridge reopens after two years of repairs",
    paragraphs: [
      "The harbour bridge reopened on Monday, two years after inspectors found deep cracks in three of its piers and closed it to all traffic.",
      "Engineers replaced the deck, strengthened the piers and added a lane for bicycles. The work took six months longer than planned, mostly because of winter storms.",
      "Shop owners on the north bank said that trade had fallen by a third while the bridge was shut. Several of them opened early to greet the first buses.",
      "The ferry that carried commuters during the closure will keep running until the end of the year, and the council will then decide whether to sell it.",
      "A second bridge, further up the river, is due to be inspected next spring. It was built in the same decade, and to the same design.",
    ],
    menu: ["Home", "World", "Business", "Sport", "Culture", "Weather"],
    byline: "By the city desk, published 3 March 2021",
    caption: "The bridge at dawn. Photo: city archive",
    share: ["Share on Facebook", "Tweet", "Email"],
    relatedTitle: "Related stories",
    related: [
      "Tram fares will rise in the autumn",
      "New library opens in the old market hall",
      "Floods close the coast road",
    ],
    commentsTitle: "2 comments",
    comments: [
      "About time too, I have been taking the long way round for two years and I will not miss it.",
      "Does anybody know whether the night bus goes back to its old route as well?",
    ],
    legal: "© 2021 The Example Post. All rights reserved.",
  },
  Russian: {
    headline: "Мост через гавань открыли после двух лет ремонта",
    paragraphs: [
      "Мост через гавань открылся в понедельник, спустя два года после того, как инспекторы нашли глубокие трещины в трёх опорах и закрыли движение.",
      "Инженеры заменили настил, укрепили опоры и добавили полосу для велосипедов. Работы затянулись на полгода, в основном из-за зимних штормов.",
      "Владельцы магазинов на северном берегу говорят, что за это время выручка упала на треть. Некоторые из них открылись раньше, чтобы встретить первые автобусы.",
      "Паром, который возил пассажиров во время ремонта, будет ходить до конца года, после чего совет решит, продавать ли его.",
      "Второй мост, выше по реке, осмотрят следующей весной. Его построили в те же годы и по тому же проекту.",
    ],
    menu: ["Главная", "В мире", "Экономика", "Спорт", "Культура", "Погода"],
    byline: "Автор: городской отдел, 03.03.2021 10:15",
    caption: "Мост на рассвете. Фото: городской архив",
    share: ["Поделиться", "Отправить", "Распечатать"],
    relatedTitle: "Читайте также",
    related: ["Проезд в трамвае подорожает осенью", "В здании рынка открылась библиотека", "Паводок перекрыл дорогу"],
    commentsTitle: "Комментарии",
    comments: [
      "Давно пора, я два года ездил в объезд и скучать по этой дороге точно не буду.",
      "Кто-нибудь знает, вернётся ли ночной автобус на старый маршрут?",
    ],
    legal: "© 2021 Пример. Все права защищены.",
  },
  Chinese: {
    headline: "港口大桥维修两年后恢复通车",
    paragraphs: [
      "港口大桥于周一恢复通车。两年前，检查人员在三座桥墩上发现了很深的裂缝，随即禁止所有车辆通行。",
      "工程人员更换了桥面，加固了桥墩，还增加了一条自行车道。由于冬季风暴频繁，工期比原计划延长了半年。",
      "北岸的店主们说，封桥期间生意减少了三分之一。有几家商店当天提前开门，迎接第一批公交车。",
      "封桥期间接送乘客的渡轮将运营到年底，届时市议会再决定是否将其出售。",
      "上游的另一座桥将在明年春天接受检查。它建于同一年代，采用的也是同一种设计。",
    ],
    menu: ["首页", "国际", "财经", "体育", "文化", "天气"],
    byline: "2021年3月3日 10:15 来源：城市新闻部",
    caption: "清晨的大桥。图片：城市档案馆",
    share: ["分享到微博", "微信", "打印"],
    relatedTitle: "相关新闻",
    related: ["电车票价秋季上调", "旧市场改建的图书馆开放", "洪水导致沿海公路封闭"],
    commentsTitle: "网友评论",
    comments: ["终于通车了，我绕了两年的远路，再也不想走了。", "有人知道夜班公交车会不会恢复原来的路线吗？"],
    legal: "© 2021 示例日报 版权所有",
  },
  Japanese: {
    headline: "港の橋、二年間の補修を終えて再開",
    paragraphs: [
      "港の橋が月曜日に再開した。二年前の点検で三本の橋脚に深いひびが見つかり、全面通行止めになっていた。",
      "工事では床版を取り替え、橋脚を補強し、自転車用の車線も加えた。冬の嵐の影響で、工期は予定より半年延びた。",
      "北岸の商店主らによると、通行止めの間に売り上げは三分の一ほど減ったという。始発のバスに合わせて早く開けた店もあった。",
      "通勤客を運んできたフェリーは年末まで運航を続け、その後、売却するかどうかを市議会が決める。",
      "上流にあるもう一本の橋は来年の春に点検される。同じ年代に、同じ設計で架けられたものだ。",
    ],
    menu: ["ホーム", "国際", "経済", "スポーツ", "文化", "天気"],
    byline: "2021年3月3日 10:15 更新",
    caption: "夜明けの橋（写真：市立資料館）",
    share: ["シェアする", "ツイート", "印刷"],
    relatedTitle: "関連記事",
    related: ["路面電車の運賃、秋に値上げ", "旧市場に図書館が開館", "洪水で海岸道路が通行止め"],
    commentsTitle: "コメント",
    comments: [
      "やっと開通ですね。二年間ずっと遠回りをしていたので助かります。",
      "深夜バスも元の経路に戻るのでしょうか。",
    ],
    legal: "© 2021 見本新聞 無断転載を禁じます",
  },
};

const each = (texts, markup) => texts.map((text) => markup.replaceAll("@", text)).join("\n");
const links = (texts) => `<ul>${each(texts, '<li><a href="/x">@</a></li>')}</ul>`;

/** `inset` goes after the second paragraph. */
export function currentLayout(story, inset = "") {
  const { headline, paragraphs } = story;
  return `<!DOCTYPE html><html><head><title>${headline}</title></head><body>
<header class="site-header"><nav>${links(story.menu)}</nav></header>
<main><article><h1>${headline}</h1><div class="byline">${story.byline}</div>
<div class="share-bar">${each(story.share, '<a href="/share">@</a>')}</div>
<div class="article-body">
${each(paragraphs.slice(0, 2), "<p>@</p>")}${inset}
<figure><img src="bridge.jpg"><figcaption>${story.caption}</figcaption></figure>
${each(paragraphs.slice(2), "<p>@</p>")}
</div></article>
<aside class="related"><h2>${story.relatedTitle}</h2>${links(story.related)}</aside>
<section id="comments"><h2>${story.commentsTitle}</h2>
${each(story.comments, '<div class="comment"><div class="comment-author">reader</div><p>@</p></div>')}
</section></main>
<footer><p>${story.legal}</p></footer></body></html>`;
}

export function tableLayout(story) {
  return `<HTML><HEAD><TITLE>${story.headline}</TITLE></HEAD><BODY BGCOLOR=white>
<TABLE WIDTH=760><TR><TD VALIGN=top>${each(story.menu, "<A HREF=x.html>@</A><BR>")}
<TD><FONT SIZE=5><B>${story.headline}</B></FONT><BR><BR>${each(story.paragraphs, "@<BR><BR>")}
<TD VALIGN=top><B>${story.relatedTitle}</B><BR>${each(story.related, "<A HREF=x.html>@</A><BR>")}
<TR><TD COLSPAN=3><FONT SIZE=1>${story.legal}</FONT></TABLE></BODY></HTML>`;
}

export function bareLayout(story) {
  return `<div>${links(story.menu)}</div>
<div><div><h1>${story.headline}</h1><div>${each(story.paragraphs, "<p>@</p>")}</div></div>
<div><h3>${story.relatedTitle}</h3>${links(story.related)}</div></div><div>${story.legal}</div>`;
}

export function forumLayout(story) {
  const post = `<div class="post"><div class="user-info"><a href="/u">member</a><div>Posts: 12</div></div>
<div class="message-body">@</div><div class="post-actions"><a href="/r">Reply</a> <a href="/q">Quote</a></div></div>`;
  return `<title>${story.headline}</title><nav>${links(story.menu)}</nav>
<div class="thread"><h1>${story.headline}</h1>${each([...story.paragraphs, ...story.comments], post)}</div>
<footer>${story.legal}</footer>`;
}
