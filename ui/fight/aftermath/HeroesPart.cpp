#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "ui/fight/aftermath/AftermathPart.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QSpinBox>

namespace warledger {
namespace {

/// A fate's first letter chooses it, in the open list too, though the battle has uses of its own for those keys.
class FateBox : public QComboBox {
public:
    FateBox() { view()->installEventFilter(this); }

protected:
    bool event(QEvent* event) override { return choosesFate(*event) || QComboBox::event(event); }
    bool eventFilter(QObject* watched, QEvent* event) override {
        return choosesFate(*event) || QComboBox::eventFilter(watched, event);
    }

private:
    bool choosesFate(QEvent& event) {
        if (event.type() != QEvent::ShortcutOverride && event.type() != QEvent::KeyPress)
            return false;
        const auto& key = static_cast<QKeyEvent&>(event);
        const bool isPlain =
            !key.text().isEmpty() && !key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
        const int fate = isPlain ? findText(key.text(), Qt::MatchStartsWith) : -1;
        if (fate < 0)
            return false;
        if (event.type() == QEvent::KeyPress) {
            hidePopup();
            setCurrentIndex(fate);
        }
        event.accept();
        return true;
    }
};

class HeroesPart : public AftermathPart {
public:
    HeroesPart(AftermathEditor& editor, Side side, ErrorLine& error) : AftermathPart(editor, side, error) {
        QGridLayout* grid =
            makeGrid({Text::tr("Heroes"), Text::tr("hp"), QString(), Text::tr("Potions"), Text::tr("Fate")});
        for (HeroIx hero; hero < aftermath().heroes.size(); ++hero) {
            if (aftermath().heroes[hero].hero.side == side)
                addRow(*grid, hero);
        }
    }

    void refresh() override {
        for (const Row& row : m_rows) {
            const HeroAftermath& one = aftermath().heroes[row.hero];
            row.name->setText(one.isDown() && one.hero.supplies.hp > 0
                                  ? fill(Text::tr("%1 fell"), campaign().nameOf(NameKind::Hero, one.hero.name))
                              : !one.lostUnit.isEmpty()
                                  ? fill(Text::tr("%1 led %2"), campaign().nameOf(NameKind::Hero, one.hero.name),
                                         campaign().nameOf(NameKind::Troops, one.lostUnit))
                                  : one.hero.name);
            theme::setTone(row.name, one.fate ? Tone::Ink : Tone::Danger);
            if (row.hp)
                showCount(*row.hp, one.after.hp);
            showCount(*row.potions, one.after.potions);
            const QSignalBlocker quiet(row.fate);
            row.fate->setCurrentIndex(one.fate ? static_cast<int>(*one.fate) : -1);
            showJoining(row.joins, one.joins);
        }
        setVisible(!m_rows.empty());
    }

    Status check(bool finishing) override {
        for (const Row& row : m_rows) {
            const HeroAftermath& one = aftermath().heroes[row.hero];
            if (const Status good = validate(one.after, one.hero.stats); !good)
                return refuse(fill(Text::tr("%1: %2"), one.hero.name, good.error().message),
                              one.after.hp > one.hero.stats.maxHp ? row.hp : row.potions);
            if (finishing && !one.fate) {
                row.fate->setFocus(Qt::TabFocusReason);
                const QString cause = one.isDown() || one.lostUnit.isEmpty()
                                          ? fill(Text::tr("%1 fell."), campaign().nameOf(NameKind::Hero, one.hero.name))
                                          : fill(Text::tr("%1 led %2, which was wiped out."),
                                                 campaign().nameOf(NameKind::Hero, one.hero.name),
                                                 campaign().nameOf(NameKind::Troops, one.lostUnit));
                return refuse(fill(Text::tr("%1 Choose a fate first: L lives, F fled, C captured, D dead."), cause),
                              row.fate);
            }
        }
        return {};
    }

private:
    struct Row {
        HeroIx hero;
        ElidingLabel* name = nullptr;
        QSpinBox* hp = nullptr; ///< none if they are not tracked
        QSpinBox* potions = nullptr;
        QComboBox* fate = nullptr;
        QComboBox* joins = nullptr;
    };

    void addRow(QGridLayout& grid, HeroIx hero) {
        const BattleHero& fought = aftermath().heroes[hero].hero;
        const int line = grid.rowCount();
        const auto addSupply = [&](int HeroSupplies::* supply, int column, const QString& objectName,
                                   const QString& title) {
            QSpinBox* cell = makeCell(fought.stats.maxHp, limits::hp, objectName, title);
            connect(cell, &QSpinBox::valueChanged, this, [this, hero, supply, title](int value) {
                edit(title, [&](Aftermath& changed) { changed.heroes[hero].after.*supply = value; });
            });
            grid.addWidget(cell, line, column, Qt::AlignCenter);
            return cell;
        };
        Row row{.hero = hero, .name = makeName({})};
        grid.addWidget(row.name, line, 0);
        if (fought.stats.tracked)
            row.hp =
                addSupply(&HeroSupplies::hp, 1, fill("heroHp.%1", hero.value), fill(Text::tr("%1: hp"), fought.name));
        grid.addWidget(
            new PlainLabel(fought.stats.tracked ? fill(Text::tr("of %1"), fought.stats.maxHp) : Text::tr("untracked"),
                           TextRole::Small, Tone::Muted),
            line, 2);
        row.potions = addSupply(&HeroSupplies::potions, 3, fill("heroPotions.%1", hero.value),
                                fill(Text::tr("%1: potions"), fought.name));

        const QString title = fill(Text::tr("%1: fate"), fought.name);
        row.fate = named(new FateBox, fill("heroFate.%1", hero.value), title);
        row.fate->setPlaceholderText(Text::tr("Choose…"));
        for (qsizetype fate = 0; fate < enumKeys<HeroFate>().size(); ++fate)
            row.fate->addItem(label(static_cast<HeroFate>(fate)));
        row.fate->setFocusPolicy(Qt::StrongFocus);
        connect(row.fate, &QComboBox::currentIndexChanged, this, [this, hero, title](int fate) {
            edit(title, [&](Aftermath& changed) { changed.heroes[hero].fate = static_cast<HeroFate>(fate); });
        });
        grid.addWidget(row.fate, line, 4);
        if (!fought.origin)
            row.joins = addJoining(grid, fought.name, fill("heroJoins.%1", hero.value),
                                   [hero](Aftermath& changed, ArmyId army) { changed.heroes[hero].joins = army; });
        m_rows.push_back(row);
    }

    std::vector<Row> m_rows;
};

} // namespace

AftermathPart* makeHeroesPart(AftermathEditor& editor, Side side, ErrorLine& error) {
    return new HeroesPart(editor, side, error);
}

} // namespace warledger
