#include "ui/campaign/SearchTab.h"

#include "ui/widgets/SheetView.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

namespace warledger {

SearchTab::SearchTab(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent), m_words(makeSearchField(tr("A name, place, date or result"), "campaignSearch")),
      m_kind(named(new QComboBox, "searchKind", tr("What to search"))),
      m_list(named(new SheetView(new SheetModel, TableUse::Reading, 2), "searchHits", tr("What was found"))),
      m_empty(new EmptyHint("search", tr("Nothing found"), tr("Try fewer words, or search everything."))) {
    m_kind->addItems({tr("Everything"), tr("Battles"), tr("Armies"), tr("Heroes"), tr("Journal")});
    m_list->sheet()->setColumns({{tr("Kind")}, {tr("Name")}, {tr("Details")}});
    auto* row = new QHBoxLayout;
    row->addWidget(m_words, 1);
    row->addWidget(m_kind);
    auto* column = new QVBoxLayout(this);
    column->addLayout(row);
    column->addWidget(m_list, 1);
    column->addWidget(m_empty, 1);
    setFocusProxy(m_words);

    connect(m_words, &QLineEdit::textChanged, this, &SearchTab::refresh);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &SearchTab::refresh);
    connect(m_words, &QLineEdit::returnPressed, this, [this] { openHit(1); });
    connect(m_list, &SheetView::opened, this, &SearchTab::openHit);
}

void SearchTab::refresh() {
    constexpr int longestTitle = 60;
    const QStringList kinds{tr("Battle"), tr("Army"), tr("Hero"), tr("Note")};
    const QStringList icons{"battles", "armies", "heroes", "book"};
    const int only = m_kind->currentIndex() - 1;
    m_hits = search(campaign(), m_words->text(),
                    only < 0 ? std::nullopt : std::optional(static_cast<SearchHit::Kind>(only)));
    const int widest = fontMetrics().averageCharWidth() * longestTitle;
    std::vector<SheetRow> rows;
    for (const SearchHit& hit : m_hits) {
        const auto kind = static_cast<qsizetype>(hit.kind);
        const Army* army = hit.kind == SearchHit::Kind::Army ? campaign().find(ArmyId{hit.id}) : nullptr;
        const QString title = hit.title.size() > longestTitle / 2
                                  ? fontMetrics().elidedText(hit.title, Qt::ElideRight, widest)
                                  : hit.title;
        rows.push_back({std::ssize(rows) + 1,
                        {{.text = kinds[kind], .tone = Tone::Muted, .icon = icons[kind]},
                         {.text = title, .swatch = army ? QColor(army->colour) : QColor(), .tip = hit.title},
                         {.text = hit.detail, .tone = Tone::Muted}}});
    }
    m_list->setVisible(!rows.empty());
    m_empty->setVisible(rows.empty());
    m_list->sheet()->setRows(std::move(rows));
    m_list->fit();
}

void SearchTab::openHit(qint64 row) {
    if (row < 1 || row > std::ssize(m_hits))
        return;
    const SearchHit hit = m_hits[row - 1];
    if (hit.kind == SearchHit::Kind::Battle)
        workspace().showBattle({hit.id});
    else if (hit.kind == SearchHit::Kind::Army)
        workspace().showArmy({hit.id});
    else if (hit.kind == SearchHit::Kind::Hero)
        workspace().showHero({hit.id});
    else
        emit noteChosen({hit.id});
}

} // namespace warledger
