#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/aftermath/AftermathPart.h"
#include "ui/fight/aftermath/AftermathSummary.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QSpinBox>

namespace warledger {
namespace {

constexpr std::array lossParts{&Losses::dead, &Losses::wounded, &Losses::captured, &Losses::scattered};

// A line is seven widgets, and thousands of lines would take seconds to show.
constexpr std::size_t linesAtFirst = 25;
constexpr std::size_t linesAtATime = 100;

class LossesPart : public AftermathPart {
public:
    LossesPart(AftermathEditor& editor, Side side, ErrorLine& error) : AftermathPart(editor, side, error) {
        m_grid = makeGrid(QStringList{Text::tr("Troops"), Text::tr("Had"), Text::tr("Lost")} << m_partNames
                                                                                             << Text::tr("Left"));
        for (TroopIx troop; troop < aftermath().troops.size(); ++troop) {
            if (const BattleTroop& line = aftermath().troops[troop].troop; line.side == side && line.count > 0) {
                m_troops.push_back(troop);
                m_fielded += line.count;
            }
        }
        m_more = makeButton({}, fill("moreLosses.%1", +side));
        connect(m_more, &QPushButton::clicked, this, [this] { showMore(m_lines.size() + linesAtATime); });
        const QString text = Text::tr("The survivors are taken captive");
        m_captive = named(new QCheckBox(text), fill("captive.%1", +side), text);
        connect(m_captive, &QCheckBox::clicked, this, [this, side](bool captured) {
            edit(
                captured ? Text::tr("Take the survivors captive") : Text::tr("Let the survivors go"),
                [&](Aftermath& changed) { captureSurvivors(changed, side, captured, campaign().settings().recovery); });
        });
        addLines(linesAtFirst);
    }

    void refresh() override {
        for (const Line& line : m_lines) {
            const TroopAftermath& entry = aftermath().troops[line.troop];
            showCount(*line.lost, casualtiesIn(entry.losses, aftermath().sides[side()]));
            for (std::size_t part = 0; part < lossParts.size(); ++part)
                showCount(*line.parts[part], entry.losses.*lossParts[part]);
            line.left->setText(entry.left() < 0 ? QStringLiteral("–") : toText(entry.left()));
            showJoining(line.joins, entry.joins);
        }
        m_captive->setVisible(aftermath().sides[side()].fate == Fate::Surrendered);
        m_captive->setChecked(survivorsAreCaptive(aftermath(), side()));
    }

    Status check(bool /*finishing*/) override {
        for (std::size_t row = 0; row < m_troops.size(); ++row) {
            if (const Status good = validate(aftermath().troops[m_troops[row]]); !good) {
                showMore(row + 1);
                return refuse(good.error().message, m_lines[row].lost);
            }
        }
        return {};
    }

private:
    struct Line {
        TroopIx troop;
        QSpinBox* lost = nullptr;
        std::array<QSpinBox*, lossParts.size()> parts{};
        PlainLabel* left = nullptr;
        QComboBox* joins = nullptr;
    };

    /// Until so many lines have their fields.
    void addLines(std::size_t wanted) {
        m_grid->removeWidget(m_more);
        m_grid->removeWidget(m_captive);
        while (m_lines.size() < std::min(wanted, m_troops.size()))
            addLine(*m_grid, m_troops[m_lines.size()], m_fielded);
        m_grid->addWidget(m_more, m_grid->rowCount(), 0, 1, -1, Qt::AlignLeft);
        m_grid->addWidget(m_captive, m_grid->rowCount(), 0, 1, -1);
        m_more->setText(fill(Text::tr("Show more: these are %1 of %2 lines"), m_lines.size(), m_troops.size()));
        m_more->setAccessibleName(m_more->text());
        m_more->setVisible(m_lines.size() < m_troops.size());
    }

    void showMore(std::size_t wanted) {
        if (wanted <= m_lines.size())
            return;
        addLines(wanted);
        refresh();
        tabThrough(*this);
    }

    void addLine(QGridLayout& grid, TroopIx troop, Count fielded) {
        const BattleTroop& fought = aftermath().troops[troop].troop;
        const QString name = nameAmongAllies(fought, record().sides[side()]);
        const int row = grid.rowCount();
        int column = 0;
        grid.addWidget(makeName(name), row, column++);
        grid.addWidget(new PlainLabel(toText(fought.count)), row, column++, Qt::AlignCenter);
        const auto addCell = [&](const QString& objectName, const QString& what, const auto& set) {
            const QString title = fill(Text::tr("%1: %2"), name, what);
            QSpinBox* cell = makeCell(fielded, limits::count, objectName, title);
            connect(cell, &QSpinBox::valueChanged, this,
                    [this, title, set](int count) { edit(title, [&](Aftermath& changed) { set(changed, count); }); });
            grid.addWidget(cell, row, column++, Qt::AlignCenter);
            return cell;
        };

        Line line{.troop = troop};
        line.lost =
            addCell(fill("lost.%1", troop.value), Text::tr("lost"), [this, troop](Aftermath& changed, int lost) {
                setLost(changed, troop, lost, campaign().settings().recovery);
            });
        theme::setTextRole(line.lost, TextRole::Strong);
        for (std::size_t part = 0; part < lossParts.size(); ++part)
            line.parts[part] =
                addCell(fill("lost.%1.%2", troop.value, part), m_partNames[static_cast<qsizetype>(part)].toLower(),
                        [troop, part](Aftermath& changed, int count) {
                            setLoss(changed.troops[troop], lossParts[part], count);
                        });
        line.left = new PlainLabel({}, TextRole::Strong);
        line.left->setObjectName(fill("left.%1", troop.value));
        grid.addWidget(line.left, row, column, Qt::AlignCenter);
        if (!fought.origin)
            line.joins = addJoining(grid, name, fill("joins.%1", troop.value),
                                    [troop](Aftermath& changed, ArmyId army) { changed.troops[troop].joins = army; });
        m_lines.push_back(line);
    }

    const QStringList m_partNames{label(TroopChange::Dead), label(TroopChange::Wounded), label(TroopChange::Captured),
                                  label(TroopChange::Scattered)};
    std::vector<TroopIx> m_troops;
    Count m_fielded = 0;
    std::vector<Line> m_lines; ///< of the first of those troops
    QGridLayout* m_grid = nullptr;
    QPushButton* m_more = nullptr;
    QCheckBox* m_captive = nullptr;
};

} // namespace

AftermathPart* makeLossesPart(AftermathEditor& editor, Side side, ErrorLine& error) {
    return new LossesPart(editor, side, error);
}

} // namespace warledger
