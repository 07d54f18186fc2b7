#include "tests/ui/support/Tour.h"

#include "core/battle/AutoPlay.h"

#include "core/battle/RuleSystem.h"
#include "core/campaign/Battles.h"

#include <QApplication>
#include <QDialog>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QTabWidget>
#include <QTimer>

#include <set>

namespace warledger::test {
namespace {

class Tourist {
public:
    Tourist(Desk& desk, const Inspector& inspect, Dialogs dialogs)
        : m_desk(desk), m_inspect(inspect), m_dialogs(dialogs) {}

    void visit(QWidget* window) {
        lookAt(window);
        for (QTabWidget* tabs : window->findChildren<QTabWidget*>()) {
            const int first = tabs->currentIndex();
            for (int tab = 0; tabs->isVisible() && tab < tabs->count(); ++tab) {
                if (tab != first && tabs->isTabVisible(tab)) {
                    tabs->setCurrentIndex(tab);
                    lookAt(window);
                }
            }
            tabs->setCurrentIndex(first);
        }
    }

    void visitBattles() {
        const Campaign war = m_desk.campaign();
        std::set<std::pair<System, BattleStatus>> seen;
        for (const BattleRecord& battle : war.battles()) {
            if (battle.status != BattleStatus::Planned && seen.insert({battle.system, battle.status}).second) {
                m_desk.workspace().showBattle(battle.id);
                visit(&m_desk.window());
            }
        }
        for (const System system : systems()) {
            const auto planned = std::ranges::find_if(war.battles(), [&](const BattleRecord& battle) {
                return battle.status == BattleStatus::Planned && battle.system == system;
            });
            fight(planned != war.battles().end() ? planned->id : planRematch(system));
        }
    }

private:
    BattleId planRematch(System system) {
        const BattleRecord first = *m_desk.campaign().battles().begin();
        return must(m_desk.document().make("Plan", [&](Campaign& war) {
            BattleSetup setup = newSetup(war, first.name, system,
                                         {first.sides[FirstSide].armies, first.sides[SecondSide].armies}, war.today());
            setup.seed = 1;
            return planBattle(war, setup, war.today());
        }));
    }

    /// Its set-up, each step of its first round, and its aftermath.
    void fight(BattleId id) {
        m_desk.workspace().showBattle(id);
        visit(&m_desk.window());
        m_desk.click("beginBattle");
        const auto now = [&] { return must(m_desk.document().battle(id)); };
        std::set<int> steps;
        for (int turn = 0; turn < 12 && now().round() == 1 && !now().isOver(); ++turn) {
            const bool isNew = steps.insert(now().phase()).second;
            if (isNew)
                visit(&m_desk.window());
            if (m_desk.find("rollRest")->isEnabled()) {
                m_desk.click("rollRest");
                if (isNew)
                    visit(&m_desk.window());
            }
            if (!now().isOver())
                goOn();
        }
        if (!now().isOver() && !now().forces().units.empty())
            openTracker();
        if (!now().isOver())
            must(m_desk.document().play(id, [](Battle& fought) { return autoPlay(fought, Reach::Battle); }));
        visit(&m_desk.window());
    }

    void openTracker() {
        m_desk.click("showTracker");
        visit(&m_desk.window());
        typeInto(m_desk.find("trackerLine"), "6 ogres\n");
        visit(&m_desk.window());
    }

    void goOn() {
        if (m_desk.find("next")->isEnabled())
            return m_desk.click("next");
        for (QPushButton* meet : m_desk.window().findChildren<QPushButton*>(QRegularExpression("^meet"))) {
            if (meet->isVisible()) {
                meet->click();
                visit(&m_desk.window());
                return m_desk.click("duelPassed");
            }
        }
    }

    void lookAt(QWidget* window) {
        settle();
        m_inspect(window);
        if (m_dialogs != Dialogs::OfEveryPage || window != &m_desk.window())
            return;
        const QList<QPushButton*> buttons = window->findChildren<QPushButton*>();
        for (const QPointer<QPushButton>& button : QList<QPointer<QPushButton>>(buttons.begin(), buttons.end())) {
            if (!button || !button->isVisible() || !button->isEnabled())
                continue;
            if (button->menu() != nullptr)
                openItemsOf(button->menu());
            else if (button->objectName() == "overrule")
                openOverrulings(button);
            else
                open(button->text().isEmpty() ? button->accessibleName() : button->text(), [&] { button->click(); });
        }
        for (const QAction* title : m_desk.window().menuBar()->actions())
            openItemsOf(title->menu());
    }

    void openOverrulings(QPushButton* button) {
        for (int item = 0;; ++item) {
            button->click();
            auto* menu = m_desk.find<QMenu>("overruleMenu");
            QAction* action = menu->actions().value(item);
            menu->close();
            if (action == nullptr)
                return settle();
            if (action->isEnabled())
                open(action->text(), [&] { action->trigger(); });
            settle();
        }
    }

    void openItemsOf(QMenu* menu) {
        QMetaObject::invokeMethod(menu, "aboutToShow");
        const QList<QAction*> items = menu->actions();
        for (const QPointer<QAction>& item : QList<QPointer<QAction>>(items.begin(), items.end())) {
            if (item && item->isEnabled() && item->isVisible())
                open(item->text(), [&] { item->trigger(); });
        }
    }

    void open(const QString& text, const std::function<void()>& choose) {
        if (!text.contains("…") || !m_opened.insert(text).second)
            return;
        QTimer watch;
        QObject::connect(&watch, &QTimer::timeout, [this] { closeDialogs(); });
        watch.start(0);
        choose();
        watch.stop();
        closeDialogs();
        m_desk.window().activateWindow();
        settle();
    }

    void closeDialogs() {
        for (QWidget* window : QApplication::topLevelWidgets()) {
            const QPointer<QDialog> dialog = qobject_cast<QDialog*>(window);
            if (!dialog || !dialog->isVisible() || dialog->property("visited").toBool())
                continue;
            dialog->setProperty("visited", true);
            if (!dialog->inherits("QFileDialog"))
                visit(dialog);
            return dialog->reject();
        }
        if (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
    }

    Desk& m_desk;
    const Inspector& m_inspect;
    Dialogs m_dialogs;
    std::set<QString> m_opened{"Back to the set-up…"}; ///< which does not ask until there are dice to lose
};

} // namespace

void tour(Desk& desk, const Inspector& inspect, Dialogs dialogs) {
    Tourist tourist(desk, inspect, dialogs);
    for (const Section section : {Section::Campaign, Section::Armies, Section::Heroes, Section::Battles}) {
        desk.workspace().showSection(section);
        tourist.visit(&desk.window());
    }
    tourist.visitBattles();
    if (dialogs == Dialogs::OfTheWindow) {
        for (const char* action : {"settingsAction", "newCampaignAction"})
            inDialog([&] { desk.trigger(action); }, [&](QDialog* dialog) { tourist.visit(dialog); });
    }
    desk.trigger("helpAction");
    tourist.visit(desk.find("helpDialog"));
    desk.find("helpDialog")->close();
    desk.trigger("closeAction");
    inspect(&desk.window());
}

QString pathTo(const QObject* object) {
    const QString own = object->objectName().isEmpty() ? object->metaObject()->className() : object->objectName();
    return object->parent() != nullptr && own != "pageArea" ? pathTo(object->parent()) + '/' + own : own;
}

} // namespace warledger::test
