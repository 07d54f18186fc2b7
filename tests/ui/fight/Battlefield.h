#pragma once

#include "core/campaign/Battles.h"
#include "core/campaign/Ledger.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Systems.h"
#include "tests/ui/support/Desk.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QTextEdit>

namespace warledger::test {

/// The real window, open on a battle that has just begun: Lonely Wood, after `change` has had its way with the set-up.
class Battlefield : public Desk {
public:
    explicit Battlefield(const std::function<void(BattleSetup&)>& change = {}) {
        BattleSetup setup = must(battleFrom(readObject("lonely-wood-setup.json"))).setup();
        setup.seed = 1;
        if (change)
            change(setup);
        const Battle begun = must(Battle::begin(setup));
        m_id = must(document().make("Begin", [&](Campaign& war) { return recordBattle(war, begun, false); }));
        open();
    }

    BattleId id() const { return m_id; }
    Battle battle() const { return must(document().battle(m_id)); }
    tokens::State state() const { return *tokenState(battle()); }
    tokens::HeroState hero(const QString& name) const { return state().heroes[heroNamed(battle(), name)]; }

    void open() const {
        workspace().showBattle(m_id);
        settle();
    }
    void reopen() {
        restart();
        open();
    }

    static QString focus() { return QApplication::focusWidget() ? QApplication::focusWidget()->objectName() : ""; }
    QString box(const QString& name) const { return find<QLineEdit>(name)->text(); }
    QString label(const QString& name) const { return find<QLabel>(name)->text(); }
    QString log() const { return find<QTextEdit>("log")->toPlainText(); }

    ArmyId army(const QString& name) const {
        for (const Army& each : campaign().armies()) {
            if (each.name == name)
                return each.id;
        }
        throw std::runtime_error("no army is named " + name.toStdString());
    }
    /// "20 Warriors, 40 Militia"
    QString roster(const QString& name, Day later = 0) const {
        QStringList lines;
        for (const RosterLine& line : rosterOn(campaign(), army(name), campaign().today() + later).lines)
            lines << QString::number(line.count) + ' ' + line.troop.name;
        return lines.join(", ");
    }

private:
    BattleId m_id;
};

} // namespace warledger::test
