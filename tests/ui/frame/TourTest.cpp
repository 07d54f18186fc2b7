// Walks through every page, and checks what must hold on all of them.

#include "tests/ui/support/Tour.h"
#include "core/campaign/Battles.h"
#include "core/example/Example.h"
#include "ui/widgets/Labels.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAction>
#include <QGroupBox>
#include <QLabel>
#include <QMenu>
#include <QRegularExpression>
#include <QTextDocumentFragment>

#include <set>

using namespace warledger;
using namespace warledger::test;

namespace {

const QString awkward = "<b>R&D</b> %1";

/// An inner part, such as a spin box's line edit, speaks through the control that holds it.
bool isTabStop(const QWidget* widget) {
    return widget->isVisible() && widget->focusProxy() == nullptr && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
           !widget->isWindow();
}

bool lacksName(const QWidget* widget) {
    if (!isTabStop(widget) || !widget->accessibleName().isEmpty())
        return false;
    const auto* button = qobject_cast<const QAbstractButton*>(widget);
    return button == nullptr || button->text().isEmpty();
}

/// The places where Tab goes backward: up without moving to a column on the right, or left along a row.
QStringList backwardTabs(QWidget* window) {
    QStringList faults;
    const QWidget* previous = nullptr;
    const auto areaOf = [window](const QWidget* widget) {
        return QRect(widget->mapTo(window, QPoint()), widget->size());
    };
    const auto scrollerOf = [](const QWidget* widget) {
        while (widget != nullptr && !widget->inherits("QScrollArea"))
            widget = widget->parentWidget();
        return widget;
    };
    for (QWidget* widget = window->nextInFocusChain(); widget != window; widget = widget->nextInFocusChain()) {
        if (!isTabStop(widget) || widget->window() != window)
            continue;
        // What is scrolled out of sight lies below whatever follows its scroll area.
        if (previous != nullptr) {
            const QWidget* scroller = scrollerOf(previous);
            const QRect from = areaOf(scroller != nullptr && !scroller->isAncestorOf(widget) ? scroller : previous);
            const QRect to = areaOf(widget);
            if (to.bottom() < from.top() ? to.left() <= from.left()
                                         : to.top() < from.bottom() && to.right() < from.left())
                faults << "Tab goes back: " + pathTo(previous) + " → " + pathTo(widget);
        }
        previous = widget;
    }
    return faults;
}

QStringList clashingKeys(const QWidget* window) {
    QStringList faults;
    for (const QMenu* menu : window->findChildren<QMenu*>()) {
        std::set<QKeySequence> keys;
        for (const QAction* action : menu->actions())
            if (const QKeySequence key = QKeySequence::mnemonic(action->text());
                action->isVisible() && !key.isEmpty() && !keys.insert(key).second)
                faults << "mnemonic taken: " + action->text();
    }
    return faults;
}

/// Collects the places where the awkward name is shown, and those where it would be changed.
struct NameCheck {
    std::set<QString> kinds;
    std::set<QString> faults;

    void note(const QString& kind, const QObject* where, const QString& source, const QString& shown) {
        if (!source.contains("R&"))
            return;
        if (shown.contains(awkward) || shown.endsWith("…"))
            kinds.insert(kind);
        else
            faults.insert(kind + ' ' + pathTo(where) + ": " + shown);
    }
    void markup(const QString& kind, const QObject* where, const QString& text, bool isRich) {
        note(kind, where, text, isRich ? QTextDocumentFragment::fromHtml(text).toPlainText() : text);
    }
    void toolTip(const QObject* where, const QString& text) {
        markup("tooltip", where, text, Qt::mightBeRichText(text));
    }
    void mnemonic(const QObject* where, const QString& text) {
        note("menu", where, text, QString(text).replace(QRegularExpression("&(.)"), "\\1"));
    }

    void cells(const QAbstractItemView* view) {
        const QAbstractItemModel* model = view->model();
        for (int row = 0; model != nullptr && row < model->rowCount(); ++row)
            for (QModelIndex at = model->index(row, 0); at.isValid(); at = model->index(row, at.column() + 1)) {
                markup("cell", view, at.data().toString(), false);
                toolTip(view, at.data(Qt::ToolTipRole).toString());
            }
    }

    void inspect(const QWidget* window) {
        for (const QAction* action : window->findChildren<QAction*>())
            mnemonic(action, action->text());
        for (const QWidget* widget : window->findChildren<QWidget*>()) {
            if (!widget->isVisible())
                continue;
            toolTip(widget, widget->toolTip());
            if (const auto* label = qobject_cast<const QLabel*>(widget))
                markup("label", label, label->text(),
                       label->textFormat() == Qt::RichText ||
                           (label->textFormat() == Qt::AutoText && Qt::mightBeRichText(label->text())));
            else if (const auto* button = qobject_cast<const QAbstractButton*>(widget))
                mnemonic(button, button->text());
            else if (const auto* group = qobject_cast<const QGroupBox*>(widget))
                mnemonic(group, group->title());
            else if (const auto* view = qobject_cast<const QAbstractItemView*>(widget))
                cells(view);
        }
    }
};

QString lines(const std::set<QString>& items) {
    return QStringList(items.begin(), items.end()).join('\n');
}

template <class Row>
void renameAll(Campaign& campaign) {
    const Table<Row> rows = campaign.table<Row>();
    for (Row row : rows) {
        row.name = awkward + ' ' + QString::number(row.id.value);
        campaign.put(row);
    }
}

} // namespace

class TourTest : public QObject {
    Q_OBJECT
private slots:
    void controlsAreNamedAndInOrderAndEveryPageFits() {
        Desk desk(must(exampleCampaign()));
        std::set<QString> faults;
        int views = 0;
        tour(desk, [&](QWidget* window) {
            ++views;
            for (QWidget* widget : window->findChildren<QWidget*>())
                if (lacksName(widget))
                    faults.insert("no name: " + pathTo(widget));
            for (const QString& fault : backwardTabs(window) + clashingKeys(window))
                faults.insert(fault);
            // What a title bar and a task bar leave of 768.
            if (const QSize least = window->minimumSizeHint(); least.width() > 1366 || least.height() > 700)
                faults.insert(QString("%1×%2: ").arg(least.width()).arg(least.height()) +
                              visibleText(window).left(200));
        });
        QVERIFY(views > 20);
        QVERIFY2(faults.empty(), qUtf8Printable(lines(faults)));
    }

    void awkwardNamesStayAsTyped() {
        Campaign war = must(exampleCampaign());
        renameAll<Army>(war);
        renameAll<Troop>(war);
        renameAll<Hero>(war);
        renameAll<Place>(war);
        Settings settings = war.settings();
        settings.title = awkward;
        war.put(settings);
        for (const BattleRecord& battle : Table<BattleRecord>(war.battles()))
            if (battle.status == BattleStatus::Planned) {
                BattleSetup setup =
                    newSetup(war, awkward, battle.system,
                             {battle.sides[FirstSide].armies, battle.sides[SecondSide].armies}, battle.day);
                setup.seed = 1;
                must(updatePlan(war, battle.id, setup));
            }

        Desk desk(war);
        QCOMPARE(desk.window().windowTitle(), awkward);
        desk.trigger("newArmyAction");
        type(awkward + '\n');
        QCOMPARE(desk.find<QAction>("undoAction")->text(), "&Undo: Add <b>R&&D</b> %1");

        NameCheck check;
        tour(desk, [&](QWidget* window) { check.inspect(window); });
        QVERIFY2(check.faults.empty(), qUtf8Printable(lines(check.faults)));
        QCOMPARE(lines(check.kinds), "cell\nlabel\nmenu\ntooltip");
    }
};

QTEST_MAIN(TourTest)
#include "TourTest.moc"
