#include "core/report/Markup.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/report/drawing/Emblems.h"
#include "core/view/Words.h"

#include <QBuffer>
#include <QPainter>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <QUrl>

namespace warledger {

namespace {

constexpr auto styleSheet = R"(
body{margin:2.5rem auto;padding:0 1.2rem;max-width:56rem;color:#161412;background:#fff;font:1.1rem/1.5 "Gentium Book Plus",Georgia,serif}
.title{border-bottom:2px solid #7a2e1d;font-size:2rem}.chapter{border-bottom:1px solid #4a4540;font-size:1.5rem}
.title,.chapter{margin:2.5rem 0 .3rem}.section{color:#7a2e1d;margin:1.6rem 0 .4rem;font-size:1.2rem}
.panel{margin:.8rem 0 .2rem;font-size:1.05rem}h1,h2,h3,h4,h5{break-after:avoid;line-height:1.25;overflow-wrap:anywhere}
p{margin:.5rem 0;white-space:pre-line;overflow-wrap:anywhere}.lead{font-size:1.2rem}
.aside,table,footer,.card{font:.88rem/1.4 system-ui,sans-serif}.aside,th,footer{color:#4a4540}footer{margin-top:3rem}
table{width:100%;border-collapse:collapse;margin:.6rem 0}tr,figure,.card{break-inside:avoid}
th,td{padding:.2rem .4rem;text-align:left;vertical-align:top;border-bottom:1px solid #c8c4be}th{border-color:#4a4540}
.number{text-align:right}.total,.band{font-weight:bold}.band{background:#f1eee9}
.form th,.form td{border:1px solid #4a4540;height:1.6rem}
figure{margin:1rem 0}figure svg{width:100%;height:auto;display:block}.wide{overflow-x:auto}.wide>svg{min-width:38rem}
figcaption,.caption{font-style:italic;font-size:.95rem;color:#4a4540;margin:.4rem 0 0}.illustrated{display:flow-root}
@media(max-width:36rem){table{font-size:.72rem}th,td{padding:.2rem .15rem}}
@media(min-width:36rem){.illustrated figure{float:right;width:38%;margin:.6rem 0 .5rem 1.5rem}}
.pair{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(20rem,100%),1fr));gap:0 2rem}section{min-width:0}
.columns{columns:22rem;column-gap:2rem;font-size:.92rem}
.cards{display:grid;grid-template-columns:repeat(auto-fill,minmax(15rem,1fr))}
.card{border:1px dashed #4a4540;padding:.3rem .8rem .6rem}
.emblem svg{height:1.3em;width:1.3em;vertical-align:-.25em;margin-right:.3em}.band .emblem{font-size:2em}
.arms{display:inline-block;width:8rem;vertical-align:top;margin-top:1.5rem}.arms .emblem{display:block;font-size:4rem}
.tale{font-size:1.15rem;line-height:1.6}nav p{margin:.15rem 0}nav .inner{margin-left:1.5rem}a{color:#7a2e1d}
.cover{text-align:center;border:3px double #7a2e1d;padding:4rem 1rem}.cover h1{border:0;font-size:clamp(1.8rem,8vw,2.8rem);margin:0 0 1rem}
)";

block::Table figuresOf(const block::Card& card) {
    block::Table table{.rows = {{}}};
    for (const auto& [label, value] : card.figures) {
        table.columns.push_back({label});
        table.rows.front().cells << value;
    }
    if (table.columns.empty())
        table.rows.clear();
    return table;
}

QString boxesOf(const block::Card& card) {
    constexpr int most = 40;
    return card.boxes <= 0
               ? QString()
               : card.boxesLabel + ' ' + (card.boxes > most ? QString(12, '_') : QString(card.boxes, QChar(0x2610)));
}

block::Figure figureOf(const std::vector<Emblem>& emblems, const QString& description) {
    const auto count = static_cast<double>(emblems.size());
    return {description, [count](const Ink& /*ink*/, double width) { return width / count; },
            [emblems](QPainter& painter, const Ink& ink, QSizeF size) {
                for (const Emblem& emblem : emblems) {
                    paintEmblem(painter, {0, 0, size.height(), size.height()}, emblem, ink.muted);
                    painter.translate(size.height(), 0);
                }
            }};
}

QString inlined(const Emblem& emblem) {
    if (emblem.isEmpty())
        return {};
    const QString svg = QString::fromUtf8(svgOf(figureOf({emblem}, {}), 340, Qt::transparent));
    return "<span class=\"emblem\" aria-hidden=\"true\">" + svg.mid(svg.indexOf("<svg")).simplified() + "</span>";
}

QString inlined(const std::vector<Emblem>& emblems) {
    QString all;
    for (const Emblem& emblem : emblems)
        all += inlined(emblem);
    return all;
}

/// Set apart by blank lines.
QStringList paragraphsIn(const QString& text) {
    static const QRegularExpression blank(R"(\n\s*\n)");
    return text.split(blank);
}

constexpr int panelLevel = 4;
constexpr int smallFigureWidth = 380;

/// Gives each heading a depth of one more than the heading that it stands under, so that no level is skipped.
class Outline {
public:
    /// A cover has level 0.
    int depthOf(int level) {
        while (!m_open.empty() && m_open.back() >= level)
            m_open.pop_back();
        m_open.push_back(level);
        return static_cast<int>(m_open.size());
    }

private:
    std::vector<int> m_open;
};

class HtmlWriter {
public:
    QString text;

    void write(const block::Heading& heading) {
        title(heading.level, heading.text, inlined(heading.emblems),
              heading.anchor > 0 ? fill(" id=\"part-%1\"", heading.anchor) : QString());
        element("p", heading.detail, "aside");
    }
    void write(const block::Paragraph& paragraph) {
        const QString style = pick(paragraph.voice, {"plain", "lead", "aside", "tale", "plain"});
        text += "<p class=\"" + style + "\">";
        if (!paragraph.lead.isEmpty())
            text += "<strong>" + paragraph.lead.toHtmlEscaped() + "</strong> ";
        text += paragraph.text.toHtmlEscaped() + "</p>\n";
    }
    void write(const block::Table& table) {
        if (table.rows.empty())
            return;
        const auto cell = [this](const char* tag, const block::Column& column, const QString& words,
                                 const Emblem& emblem = {}) {
            text += fill("<%1%2>%3</%1>", tag, column.numeric ? " class=\"number\"" : "",
                         inlined(emblem) + words.toHtmlEscaped());
        };
        element("p", table.caption, "caption");
        text += table.form ? "<div class=\"wide\"><table class=\"form\"><thead><tr>"
                           : "<div class=\"wide\"><table><thead><tr>";
        for (const block::Column& column : table.columns)
            cell("th", column, column.title);
        text += "</tr></thead><tbody>\n";
        for (const block::Row& row : table.rows) {
            if (row.style == block::RowStyle::Band) {
                text += fill("<tr class=\"band\"><td colspan=\"%1\">%2</td></tr>\n", table.columns.size(),
                             inlined(row.emblem) + row.cells.value(0).toHtmlEscaped());
                continue;
            }
            text += row.style == block::RowStyle::Total ? "<tr class=\"total\">" : "<tr>";
            qsizetype position = 0;
            for (const block::Column& column : table.columns) {
                cell("td", column, row.cells.value(position), position == 0 ? row.emblem : Emblem());
                ++position;
            }
            text += "</tr>\n";
        }
        text += "</tbody></table></div>\n";
    }
    void write(const block::Figure& figure, bool isSmall = false) {
        const QString svg = QString::fromUtf8(isSmall ? svgOf(figure, smallFigureWidth) : svgOf(figure));
        text += fill("<figure><div%1 role=\"img\" aria-label=\"%2\">%3</div>", isSmall ? "" : " class=\"wide\"",
                     figure.description.toHtmlEscaped(), svg.mid(svg.indexOf("<svg")));
        element("figcaption", figure.caption);
        text += "</figure>\n";
    }
    void write(const block::Illustrated& both) {
        text += "<div class=\"illustrated\">";
        write(both.figure, true);
        for (const block::Paragraph& paragraph : both.text)
            write(paragraph);
        text += "</div>\n";
    }
    void write(const block::Cards& cards) {
        text += "<div class=\"cards\">\n";
        for (const block::Card& card : cards.cards) {
            text += "<section class=\"card\">";
            title(panelLevel, card.title, inlined(card.emblems), stripeOf(card.colour));
            element("p", card.subtitle, "aside");
            write(figuresOf(card));
            element("p", card.text);
            element("p", boxesOf(card));
            text += "</section>\n";
        }
        text += "</div>\n";
    }
    void write(const block::Pair& pair) {
        element("p", pair.caption, "caption");
        panels("pair", {pair.left, pair.right});
    }
    void write(const block::Columns& columns) { panels("columns", columns.panels); }
    void write(const block::Cover& cover) {
        text += "<header class=\"cover\">";
        element("p", cover.kicker, "lead");
        title(0, cover.title, {}, {});
        for (const QString& line : cover.lines)
            element("p", line);
        for (const auto& [army, emblem] : cover.arms)
            text += "<div class=\"arms aside\">" + inlined(emblem) + army.toHtmlEscaped() + "</div>\n";
        text += "</header>\n";
    }
    void write(const block::Contents& contents) {
        text += "<nav>\n";
        int anchor = 0;
        for (const block::Contents::Entry& entry : contents.entries)
            text += fill("<p class=\"%1\"><a href=\"#part-%2\">%3</a> <span class=\"aside\">%4</span></p>\n",
                         entry.level == 1 ? "outer" : "inner", ++anchor, entry.text.toHtmlEscaped(),
                         entry.detail.toHtmlEscaped());
        text += "</nav>\n";
    }
    void write(const block::PageBreak& /*pageBreak*/) { text += "<div style=\"break-after:page\"></div>\n"; }

private:
    void element(const QString& tag, const QString& words, const QString& style = {}) {
        if (!words.isEmpty())
            text += fill("<%1%2>%3</%1>\n", tag, style.isEmpty() ? QString() : " class=\"" + style + '"',
                         words.toHtmlEscaped());
    }
    static QString stripeOf(const QColor& colour) {
        return colour.isValid() ? fill(" style=\"border-left:.3rem solid %1;padding-left:.5rem\"", colour.name())
                                : QString();
    }
    void title(int level, const QString& words, const QString& picture, const QString& attributes) {
        if (!words.isEmpty())
            text += fill("<h%1 class=\"%2\"%3>%4</h%1>\n", m_outline.depthOf(level),
                         QStringList{"name", "title", "chapter", "section", "panel"}.at(level), attributes,
                         picture + words.toHtmlEscaped());
    }
    void panels(const QString& style, const std::vector<block::Panel>& all) {
        text += "<div class=\"" + style + "\">\n";
        for (const block::Panel& panel : all) {
            text += "<section>";
            title(panelLevel, panel.title, inlined(panel.emblem), stripeOf(panel.colour));
            for (const auto& part : panel.parts)
                std::visit([this](const auto& each) { this->write(each); }, part);
            text += "</section>\n";
        }
        text += "</div>\n";
    }

    Outline m_outline;
};

/// Text that stays text in CommonMark and in the extensions of GitHub and Obsidian.
QString escaped(const QString& words, const QString& lineBreak = " ") {
    static const QRegularExpression anywhere(R"([\\`*_\[\]<>&|~#$^]|(?<=[=%])[=%]|^[-+=])");
    static const QRegularExpression numbered(R"(^(\d+)([.)])(?=\s|$))");
    QStringList lines;
    for (const QString& line : words.split('\n')) {
        QString safe;
        const QString plain = line.simplified();
        qsizetype copied = 0;
        for (const QRegularExpressionMatch& match : anywhere.globalMatch(plain)) {
            safe += plain.sliced(copied, match.capturedStart() - copied) + '\\';
            copied = match.capturedStart();
        }
        if (!plain.isEmpty())
            lines << QString(safe + plain.sliced(copied)).replace(numbered, R"(\1\\2)");
    }
    return lines.join(lineBreak);
}

class MarkdownWriter {
public:
    explicit MarkdownWriter(QString folder) : m_folder(std::move(folder)) {}
    Markdown result;

    void write(const block::Heading& heading) {
        add(QString(m_outline.depthOf(heading.level), '#') + ' ' + escaped(heading.text));
        const QString link = linkTo(heading.text);
        if (heading.anchor > 0)
            m_links[heading.anchor] = link;
        add(marked("*", heading.detail));
    }
    void write(const block::Paragraph& paragraph) {
        QString lead = marked("**", paragraph.lead);
        for (const QString& part : paragraphsIn(paragraph.text))
            add((std::exchange(lead, {}) + ' ' + escaped(part, "  \n")).trimmed());
    }
    void write(const block::Table& table) {
        if (table.rows.empty())
            return;
        add(marked("*", table.caption));
        QString titles = "|";
        QString rules = "|";
        for (const block::Column& column : table.columns) {
            titles += ' ' + escaped(column.title) + " |";
            rules += column.numeric ? " ---: |" : " --- |";
        }
        QStringList lines{titles, rules};
        for (const block::Row& row : table.rows) {
            QString line = "|";
            for (qsizetype i = 0; i < std::ssize(table.columns); ++i)
                line += ' ' + marked(row.style == block::RowStyle::Plain ? "" : "**", row.cells.value(i)) + " |";
            lines << line;
        }
        add(lines.join('\n'));
    }
    void write(const block::Illustrated& both) {
        write(both.figure, true);
        for (const block::Paragraph& paragraph : both.text)
            write(paragraph);
    }
    void write(const block::Figure& figure, bool isSmall = false) {
        const QString name = fill("picture-%1.svg", result.pictures.size() + 1);
        result.pictures.emplace_back(name, isSmall ? svgOf(figure, smallFigureWidth) : svgOf(figure));
        add(fill("![%1](%2/%3)", escaped(figure.description), QString::fromLatin1(QUrl::toPercentEncoding(m_folder)),
                 name));
        add(marked("*", figure.caption));
    }
    void write(const block::Cards& cards) {
        for (const block::Card& card : cards.cards) {
            write(block::Heading{panelLevel, card.title, card.subtitle});
            write(figuresOf(card));
            add(escaped(card.text));
            add(escaped(boxesOf(card)));
        }
    }
    void write(const block::Pair& pair) {
        add(marked("*", pair.caption));
        write(block::Columns{{pair.left, pair.right}});
    }
    void write(const block::Columns& columns) {
        for (const block::Panel& panel : columns.panels) {
            if (!panel.title.isEmpty())
                write(block::Heading{panelLevel, panel.title});
            for (const auto& part : panel.parts)
                std::visit([this](const auto& each) { this->write(each); }, part);
        }
    }
    void write(const block::Cover& cover) {
        write(block::Heading{0, cover.kicker + ' ' + Name(NameKind::Battle, cover.title).inSentence()});
        add(escaped(cover.lines.join('\n'), "  \n"));
        std::vector<Emblem> arms;
        QStringList armies;
        for (const auto& [army, emblem] : cover.arms) {
            arms.push_back(emblem);
            armies << army;
        }
        // A few shields would otherwise fill the whole width.
        constexpr std::size_t fewest = 6;
        arms.resize(std::max(arms.size(), fewest));
        if (!armies.isEmpty())
            write(figureOf(arms, fill(Text::tr("The arms of %1"), listed(armies))));
    }
    void write(const block::Contents& contents) {
        m_contents = &contents;
        m_contentsAt = result.text.size();
    }
    void write(const block::PageBreak& /*pageBreak*/) {}

    /// Puts the contents in, now that the links are known.
    void finish() {
        if (!m_contents)
            return;
        QString lines;
        int anchor = 0;
        for (const block::Contents::Entry& entry : m_contents->entries)
            lines +=
                (entry.level == 1 ? "- " : "  - ") +
                dotted({'[' + escaped(entry.text) + "](#" + m_links.value(++anchor) + ')', escaped(entry.detail)}) +
                '\n';
        result.text.insert(m_contentsAt, lines + '\n');
    }

private:
    /// The name that GitHub, and most who follow it, give to the next heading with that text.
    QString linkTo(const QString& heading) {
        static const QRegularExpression dropped(R"([^\p{L}\p{M}\p{N} _-])");
        const QString plain = heading.simplified().toLower().remove(dropped).replace(' ', '-');
        QString link = plain;
        while (m_repeats.contains(link))
            link = plain + '-' + QString::number(++m_repeats[plain]);
        m_repeats[link] = 0;
        return link;
    }
    static QString marked(const QString& mark, const QString& words) {
        const QString safe = escaped(words);
        return safe.isEmpty() ? safe : mark + safe + mark;
    }
    void add(const QString& piece) {
        if (!piece.isEmpty())
            result.text += piece + "\n\n";
    }

    QString m_folder;
    Outline m_outline;
    QHash<QString, int> m_repeats;
    QHash<int, QString> m_links; ///< by anchor
    const block::Contents* m_contents = nullptr;
    qsizetype m_contentsAt = 0;
};

template <class Writer>
Status writeAll(Writer& writer, const Report& report, const OnProgress& progress) {
    qsizetype done = 0;
    for (const Block& block : report.blocks) {
        if (progress && !progress(done++, std::ssize(report.blocks)))
            return tl::unexpected(cancellation());
        std::visit([&writer](const auto& each) { writer.write(each); }, block);
    }
    return {};
}

} // namespace

QByteArray svgOf(const block::Figure& figure, int width, const QColor& ground) {
    constexpr int margin = 10;
    Ink ink = Ink::paper();
    // The reader's machine may not have this one's font.
    ink.font.setFamilies({"sans-serif"});
    const QSizeF size(width - 2 * margin, figure.height(ink, width - 2 * margin));
    const QRect whole(0, 0, width, qCeil(size.height()) + 2 * margin);
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(96);
    generator.setSize(whole.size());
    generator.setViewBox(whole);
    generator.setTitle("Warledger");
    generator.setDescription(Text::tr("A picture from a report"));
    QPainter painter(&generator);
    painter.fillRect(whole, ground);
    painter.translate(margin, margin);
    figure.paint(painter, ink, size);
    painter.end();
    // Qt opens a group at every change of pen or font, and most stay empty.
    static const QRegularExpression emptyGroup(R"(<g [^>]*>\s*</g>\s*)");
    // Qt also copies text as it is, and XML has no way at all to hold these.
    static const QRegularExpression forbidden(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
    return QString::fromUtf8(buffer.data()).remove(emptyGroup).replace(forbidden, " ").toUtf8();
}

Result<QString> htmlOf(const Report& report, const OnProgress& progress) {
    HtmlWriter writer;
    WL_TRY(writeAll(writer, report, progress));
    return fill("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                "<title>%1</title>\n<style>%2</style></head>\n<body>\n%3<footer>%4</footer>\n</body></html>\n",
                report.title.toHtmlEscaped(), QString(styleSheet), writer.text,
                dotted({report.title, report.edition}).toHtmlEscaped());
}

Result<Markdown> markdownOf(const Report& report, const QString& folder, const OnProgress& progress) {
    MarkdownWriter writer(folder);
    WL_TRY(writeAll(writer, report, progress));
    writer.finish();
    writer.result.text += '*' + escaped(report.edition) + "*\n";
    return std::move(writer.result);
}

} // namespace warledger
