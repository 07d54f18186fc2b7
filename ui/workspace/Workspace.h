#pragma once

#include "core/campaign/Document.h"
#include "ui/widgets/Panels.h"

#include <QKeySequence>
#include <QObject>
#include <QPointer>

#include <functional>
#include <optional>
#include <vector>

class QAction;

namespace warledger {

enum class Section { Campaign, Armies, Heroes, Battles };

/// The sheets of the Campaign page that take no room until they are asked for.
enum class WarSheet : quint8 { None, Places, Routes, Wages };

/// A section of the window to show, and what to open in it. With no id, the section is shown as it was left.
struct Destination {
    Section section = Section::Campaign;
    ArmyId army;
    HeroId hero;
    BattleId battle;
    bool newBattle = false;          ///< start to set one up, with `army`, if any, on its first side
    WarSheet sheet = WarSheet::None; ///< to open at the row of `army` or `place`, on `day`
    PlaceId place;
    std::optional<Day> day;
};

/// The groups of the menu bar that take a campaign's actions.
enum class MenuGroup { FileSafety, FileExchange, FilePrint, Edit, View, Campaign };

/// A Workspace is a page's only way to the document, to navigation and to messages. There is one for each campaign
/// opened, and it outlives the pages. It works without a window too, for a test of one page.
class Workspace : public QObject {
    Q_OBJECT
public:
    explicit Workspace(Document& document, QWidget* window = nullptr);

    Document& document() const { return m_document; }
    const Campaign& campaign() const { return m_document.campaign(); }
    /// The parent for dialogs.
    QWidget* window() const { return m_window; }

    void go(const Destination& destination) { emit navigationRequested(destination); }
    void showSection(Section section) { go({.section = section}); }
    void showArmy(ArmyId id) { go({.section = Section::Armies, .army = id}); }
    void showHero(HeroId id) { go({.section = Section::Heroes, .hero = id}); }
    void showBattle(BattleId id) { go({.section = Section::Battles, .battle = id}); }
    void newBattle(ArmyId army = {}) { go({.section = Section::Battles, .army = army, .newBattle = true}); }

    /// Shows a banner over the page, for news that belongs to no field. Information and Success disappear by
    /// themselves.
    void notify(const QString& text, NoticeKind kind = NoticeKind::Information, const QString& actionText = {},
                const std::function<void()>& action = {});
    /// Puts the result's error, if any, in the banner. True if the result is good.
    template <class T>
    bool check(const Result<T>& result) {
        if (!result)
            notify(result.error().message, NoticeKind::Error);
        return result.has_value();
    }

    /// The battle that the GM has open, which the player screen follows, and whose stored steps Undo reaches; or none.
    BattleId battleOnScreen() const { return m_battleOnScreen; }
    void setBattleOnScreen(BattleId id);

    /// The battle that the Battles page shows, at any stage from its set-up on, while that page is in view; or none.
    BattleId battleInView() const { return m_battleInView ? m_battleInView() : BattleId(); }
    void setBattleInView(std::function<BattleId()> ask) { m_battleInView = std::move(ask); }

    /// The army that the Armies page shows, while that page is in view; or none.
    ArmyId armyOnScreen() const { return m_armyOnScreen ? m_armyOnScreen() : ArmyId(); }
    void setArmyOnScreen(std::function<ArmyId()> ask) { m_armyOnScreen = std::move(ask); }

    /// Adds a menu item that lasts as long as the campaign is open. See addCampaignActions() in Sections.cpp.
    QAction* addAction(MenuGroup group, const QString& text, const QString& objectName,
                       const std::function<void()>& run, const QKeySequence& shortcut = {});

signals:
    void navigationRequested(const warledger::Destination& destination);
    void noticePosted(const QString& text, warledger::NoticeKind kind, const QString& actionText,
                      const std::function<void()>& action);
    void battleOnScreenChanged(warledger::BattleId id);
    void actionAdded(warledger::MenuGroup group, QAction* action);

private:
    Document& m_document;
    QWidget* m_window;
    BattleId m_battleOnScreen;
    std::function<BattleId()> m_battleInView;
    std::function<ArmyId()> m_armyOnScreen;
};

} // namespace warledger
