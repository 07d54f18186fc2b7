#include "ui/help/Manual.h"

#include "core/base/Text.h"
#include "ui/help/GeneratedPages.h"

#include <QFile>
#include <QHash>
#include <QTextBlock>
#include <QTextDocument>

#include <algorithm>
#include <functional>
#include <map>

namespace warledger {
namespace {

QString markdownOf(const QString& name) {
    QFile file(manualFile(name));
    return file.open(QIODevice::ReadOnly | QIODevice::Text) ? QString::fromUtf8(file.readAll()) : QString();
}

/// A word in a heading outweighs any number of mentions. Zero if the word is nowhere.
qsizetype weightOf(const QRegularExpression& word, const ManualSection& section) {
    constexpr qsizetype inHeading = 10;
    constexpr qsizetype mostMentions = 5;
    return (section.heading.contains(word) ? inHeading : 0) + std::min(section.text.count(word), mostMentions);
}

} // namespace

QString manualFile(const QString& name) {
    return ":/docs/" + name;
}

void ManualPage::readInto(QTextDocument& document) const {
    if (isMarkdown())
        document.setMarkdown(source, {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    else
        document.setHtml(source);
}

std::vector<ManualSection> sectionsOf(const QTextDocument& document, const QString& page) {
    static const QRegularExpression dropped(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
    std::vector<ManualSection> sections;
    QHash<QString, int> uses;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0) {
            const QString anchor = block.text().toLower().remove(dropped).replace(' ', '-');
            const int earlier = uses[anchor]++;
            sections.push_back({.page = page,
                                .anchor = earlier == 0 ? anchor : fill("%1-%2", anchor, earlier),
                                .heading = block.text(),
                                .position = block.position()});
        } else if (!sections.empty()) {
            sections.back().text += block.text() + '\n';
        }
    }
    return sections;
}

QList<QRegularExpression> searchPatterns(const QString& query) {
    static const QRegularExpression between(R"([\s,;:?!"“”]+)");
    static const QRegularExpression ending(R"((?<=\w{3})(['’]?s|\.)$)", QRegularExpression::CaseInsensitiveOption);
    QList<QRegularExpression> patterns;
    for (QString word : query.split(between, Qt::SkipEmptyParts)) {
        word.remove(ending).replace(QChar(0x2019), '\'');
        patterns << QRegularExpression(R"((?<!\w))" + QRegularExpression::escape(word).replace("\\'", "['’]"),
                                       QRegularExpression::CaseInsensitiveOption |
                                           QRegularExpression::UseUnicodePropertiesOption);
    }
    return patterns;
}

Manual::Manual(const HouseRules& rules, const QWidget* window) {
    static const QRegularExpression partOrPage(R"(^## (.+)$|^- \[([^\]]+)\]\(([\w-]+\.md)\))",
                                               QRegularExpression::MultilineOption);
    const QString list = markdownOf(contents);
    m_pages.push_back({.title = Text::tr("Contents"), .name = contents, .source = list});
    QString part;
    for (const QRegularExpressionMatch& line : partOrPage.globalMatch(list)) {
        if (line.hasCaptured(1))
            part = line.captured(1);
        else
            m_pages.push_back({part, line.captured(2), line.captured(3), markdownOf(line.captured(3))});
    }
    for (ManualPage& page : generatedPages(rules, window))
        m_pages.push_back(std::move(page));
}

const ManualPage* Manual::pageAt(const QString& address) const {
    const auto page = std::ranges::find(m_pages, address.section('#', 0, 0), &ManualPage::name);
    return page == m_pages.end() ? nullptr : &*page;
}

std::vector<ManualSection> Manual::search(const QString& query) {
    if (m_sections.empty())
        for (const ManualPage& page : m_pages) {
            if (page.name == contents)
                continue;
            QTextDocument document;
            page.readInto(document);
            for (ManualSection& section : sectionsOf(document, page.name))
                m_sections.push_back(std::move(section));
        }
    const QList<QRegularExpression> words = searchPatterns(query);
    // Equals stay in the order of the contents, which puts the GM's pages before the reference.
    std::multimap<qsizetype, const ManualSection*, std::greater<>> ranked;
    for (const ManualSection& section : m_sections) {
        qsizetype weight = 0;
        const bool hasAll = std::ranges::all_of(words, [&](const QRegularExpression& word) {
            const qsizetype own = weightOf(word, section);
            weight += own;
            return own > 0;
        });
        if (hasAll && weight > 0)
            ranked.emplace(weight, &section);
    }
    std::vector<ManualSection> found;
    found.reserve(ranked.size());
    for (const auto& entry : ranked)
        found.push_back(*entry.second);
    return found;
}

} // namespace warledger
