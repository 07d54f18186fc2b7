#pragma once

// The manual as data: the Markdown under docs/, which is built into the program, and the pages that are generated.

#include "core/battle/HouseRules.h"

#include <QRegularExpression>
#include <QString>

#include <vector>

class QTextDocument;
class QWidget;

namespace warledger {

struct ManualPage {
    QString part; ///< its heading in the contents
    QString title;
    QString name; ///< "guide.md"; a generated page's has no suffix
    QString source;

    bool isMarkdown() const { return name.endsWith(".md"); }
    void readInto(QTextDocument& document) const;
};

/// A heading, and the text from there to the next.
struct ManualSection {
    QString page;
    QString anchor; ///< as GitHub makes it from the heading, so that one link serves there and here
    QString heading;
    QString text;
    int position = 0; ///< of the heading in its document

    /// "guide.md#fight-it", as in a link.
    QString address() const { return page + '#' + anchor; }
};

std::vector<ManualSection> sectionsOf(const QTextDocument& document, const QString& page);
/// Returns a pattern for each word typed. It matches the start of a word in any case, and a plural matches its
/// singular.
QList<QRegularExpression> searchPatterns(const QString& query);
/// Returns the path of the Qt resource that holds the page or picture of that name.
QString manualFile(const QString& name);

class Manual {
public:
    static inline const QString contents = "README.md";

    /// The rules are worded for the house rules given, and the shortcuts are read from the menus of `window`, so
    /// neither can fall out of date.
    Manual(const HouseRules& rules, const QWidget* window);

    /// Returns the contents page, then the pages that it lists, in its order, and then the generated pages.
    const std::vector<ManualPage>& pages() const { return m_pages; }
    /// The page that an address names, or null.
    const ManualPage* pageAt(const QString& address) const;
    /// Returns the sections that contain every word of the query, the best match first.
    std::vector<ManualSection> search(const QString& query);

private:
    std::vector<ManualPage> m_pages;
    std::vector<ManualSection> m_sections; ///< read at the first search
};

} // namespace warledger
