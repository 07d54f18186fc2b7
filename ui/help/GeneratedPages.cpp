#include "ui/help/GeneratedPages.h"

#include "core/base/Text.h"
#include "core/battle/RuleBook.h"
#include "core/battle/RuleSystem.h"
#include "ui/theme/Theme.h"

#include <QCoreApplication>
#include <QMenu>
#include <QMenuBar>

namespace warledger {
namespace {

using Pairs = std::vector<std::pair<QString, QString>>;

QString heading(const QString& text) {
    return "<h2>" + text.toHtmlEscaped() + "</h2>";
}

QString paragraph(const QString& text) {
    return "<p>" + text.toHtmlEscaped() + "</p>";
}

QString ruling(const QString& text) {
    return fill("<p style=\"color: %1\">◆ %2</p>", theme::colour(Tone::Warning).name(), text.toHtmlEscaped());
}

QString rulesOf(System system, const HouseRules& rules) {
    QString html = ruling(
        Text::tr("marks a house rule, or our ruling where the published rules are silent. The rest is the author’s."));
    for (const RuleSection& section : ruleBook(system, rules)) {
        html += heading(section.title);
        for (const RuleSentence& sentence : section.sentences)
            html += sentence.ours ? ruling(sentence.text) : paragraph(sentence.text);
    }
    return html;
}

QString keyTable(const QString& title, const Pairs& keys) {
    QString html = heading(title) + "<table>";
    for (const auto& [key, purpose] : keys)
        html +=
            fill("<tr><td width=\"28%\"><b>%1</b></td><td>%2</td></tr>", key.toHtmlEscaped(), purpose.toHtmlEscaped());
    return html + "</table>";
}

QString nameOf(const QKeySequence& key) {
    return key.toString(QKeySequence::NativeText);
}

QString shortcuts(const QWidget* window) {
    Pairs inMenus;
    for (const QMenu* menu : window->findChild<QMenuBar*>()->findChildren<QMenu*>())
        for (const QAction* action : menu->actions())
            if (!action->shortcut().isEmpty())
                inMenus.emplace_back(nameOf(action->shortcut()), action->iconText());
    return keyTable(Text::tr("In any battle"),
                    {{Text::tr("Digits"), Text::tr("Enter a die. On a d10, 0 is 10")},
                     {Text::tr("Arrows, Tab"), Text::tr("Move between the dice")},
                     {Text::tr("Enter"), Text::tr("Accept the die, or go on to the next step")},
                     {nameOf(Qt::CTRL | Qt::Key_Return), Text::tr("Go on to the next step from anywhere")},
                     {Text::tr("Space"), Text::tr("Roll the selected die")},
                     {"N", Text::tr("Roll for the NPCs")},
                     {"R", Text::tr("Roll the rest of this step")},
                     {"F", Text::tr("Finish the round")},
                     {"M", Text::tr("Add a modifier")},
                     {"O", Text::tr("Overrule")},
                     {"I", Text::tr("Bring in reinforcements")},
                     {"V", Text::tr("Reveal what is hidden on a roster")},
                     {"H", Text::tr("Show or hide this step’s rule")},
                     {"L", Text::tr("Show or hide the log")},
                     {"F6, F7", Text::tr("Step back and forward through the dice")},
                     {nameOf(Qt::CTRL | Qt::Key_T), Text::tr("Show or hide the timeline")}}) +
           keyTable(Text::tr("In a token battle"),
                    {{"1, 2, 3", Text::tr("The level of engagement, up to 6 if your rules have more")},
                     {"D", Text::tr("Roll the deeds")},
                     {"P", Text::tr("Pass a duel")},
                     {"X", Text::tr("The foe refuses a duel")}}) +
           keyTable(Text::tr("In a unit battle"), {{Text::tr("Arrows"), Text::tr("Choose the unit and its target")},
                                                   {"B X Z Y", Text::tr("Use one of the unit's abilities")},
                                                   {"K", Text::tr("Attack from the flank")},
                                                   {"D", Text::tr("Batter the wall")},
                                                   {"U", Text::tr("Play one unit")},
                                                   {"S", Text::tr("Play the whole side")},
                                                   {"P", Text::tr("Pass")},
                                                   {"A", Text::tr("Attack a target that the rules forbid")},
                                                   {"C", Text::tr("Cast a spell")},
                                                   {"G", Text::tr("Fight on from a deadlock")},
                                                   {"W", Text::tr("Withdraw a side that can reach nobody")}}) +
           keyTable(Text::tr("In a rated battle"), {{Text::tr("1 to 6"), Text::tr("Pick a tactic")},
                                                    {"C", Text::tr("Clear the picks")},
                                                    {"Y", Text::tr("Show mercy")}}) +
           keyTable(Text::tr("In a roster"),
                    {{Text::tr("Any text"), Text::tr("Replace the cell")},
                     {Text::tr("Enter, F2"), Text::tr("Edit the cell. Enter again accepts it and moves down")},
                     {Text::tr("Tab"), Text::tr("Accept the cell and move to the next")},
                     {Text::tr("Space"), Text::tr("Tick or clear a box")},
                     {Text::tr("Delete"), Text::tr("Return a cell to its default, or on a name remove the row")},
                     {nameOf(QKeySequence::Paste), Text::tr("Paste a list, a stat block or cells from a spreadsheet")},
                     {nameOf(Qt::CTRL | Qt::SHIFT | Qt::Key_D), Text::tr("Duplicate the selected rows")},
                     {nameOf(Qt::ALT | Qt::Key_Up) + ", " + nameOf(Qt::ALT | Qt::Key_Down),
                      Text::tr("Move the selected rows")},
                     {Text::tr("Esc"), Text::tr("Drop what was typed")}}) +
           keyTable(Text::tr("Everywhere"), inMenus);
}

QString about() {
    return paragraph(fill(Text::tr("Warledger %1 is a war manager for tabletop game masters."),
                          QCoreApplication::applicationVersion())) +
           paragraph(Text::tr("It is free software under the MIT licence, and comes with no warranty.")) +
           paragraph(fill(Text::tr("It uses Qt %1, under the GNU Lesser General Public License, and keeps campaigns in "
                                   "SQLite files. It makes no connection to the internet."),
                          QString(qVersion())));
}

} // namespace

QString rulesPage(System system) {
    return "rules-" + system->names.key;
}

std::vector<ManualPage> generatedPages(const HouseRules& rules, const QWidget* window) {
    std::vector<ManualPage> pages;
    const auto add = [&pages](const QString& part, const QString& title, const QString& name, const QString& html) {
        pages.push_back({part, title, name, "<h1>" + title.toHtmlEscaped() + "</h1>" + html});
    };
    for (const System system : systemsWithOwnRules())
        add(Text::tr("With your house rules"), fill(Text::tr("Rules of %1"), system->names.battles), rulesPage(system),
            rulesOf(system, rules));
    add(Text::tr("This program"), Text::tr("Keyboard shortcuts"), shortcutsPage, shortcuts(window));
    add(Text::tr("This program"), Text::tr("About Warledger"), aboutPage, about());
    return pages;
}

} // namespace warledger
