#pragma once

// Importing troops and heroes: readSheet() recognises a source and turns it into text cells, and interpret() turns
// those into troops and heroes, marking whatever it had to guess. Both are safe to call on any thread.

#include "core/campaign/Heroes.h"
#include "core/exchange/roster/Catalogue.h"
#include "core/exchange/roster/Sheet.h"

namespace warledger {

/// Lists the encodings to offer, UTF-8 first. Any other name that Qt knows works too.
QStringList importEncodings();
/// A byte-order mark overrules `encoding`. Refuses PDFs and the like with advice, and bytes that are not valid text.
Result<QString> decodeSource(const QByteArray& bytes, const QString& encoding);
/// Reads text or a workbook. `sheet` is a sheet's name or number, and defaults to the first that holds a roster.
Result<SourceSheet> readSheet(const QByteArray& bytes, const QString& encoding = "UTF-8", const QString& sheet = {});
Result<SourceSheet> readSheetText(QString text);
/// Reads files, and all the rosters in folders, as one sheet. Where there are several, one that cannot be read is a
/// message, and `encoding` is for those that are not UTF-8.
Result<SourceSheet> readFiles(const QStringList& paths, const QString& encoding = "UTF-8", const QString& sheet = {});

/// The unarmoured have AC 10 when ascending, 9 or 10 when descending, and 0 in games such as ACKS.
enum class ArmourScale : quint8 { Ascending, Descending, FromZero };
/// How ability scores turn into modifiers.
WL_ENUM(AbilityScale, OldSchool, Fifth);
/// What a source's morale scores are rolled on.
enum class MoraleScale : quint8 { On2d6, On2d10 };

/// The GM's choices of how to read a source. Whatever is not chosen is guessed.
struct ImportOptions {
    std::vector<ImportField> fields; ///< one a column, or empty
    std::optional<ArmourScale> armour;
    std::optional<AbilityScale> abilities;
    std::optional<MoraleScale> morale;
    std::optional<bool> heroes;
    int armourBase = 19;
};

/// Says why a cell of the preview is not simply what the source states.
struct CellMark {
    enum Kind : quint8 { Default, Guess, Doubt, Error };
    ImportField field = ImportField::Ignored; ///< Ac for any AC, Attack for THAC0 too, UnitSize for number appearing
    Kind kind = Default;
    QString why;
};

struct PastEntry {
    Day day = 1;
    TroopChange kind = TroopChange::Adjusted;
    Count change = 0;
    QString note;
    int order = 0; ///< among the entries of all lines
};

struct ImportedTroop {
    QString name;
    Count count = 1;
    TroopStats stats;
    bool hidden = false;
    std::vector<PastEntry> history; ///< from a ledger; it adds up to `count`
};

struct ImportRow {
    int source = 0; ///< its position in the sheet
    bool isHero = false;
    ImportedTroop troop;
    Hero hero;
    HeroCondition condition;
    QString army;        ///< as the source names it, if it does
    QString faction;     ///< that army's
    QString nearestType; ///< of the catalogue, where it has lent its figures to troops of another name
    std::vector<CellMark> marks;

    const QString& name() const { return isHero ? hero.name : troop.name; }
    /// Gives the most serious mark on that cell, or null.
    const CellMark* mark(ImportField field) const;
    bool isFaulty() const;
    /// Whether the source or the GM said anything of that cell.
    bool gives(ImportField field) const;
    /// Gives the text of a cell of the preview. AC is ascending.
    QString text(ImportField field) const;
    /// Sets a cell of the preview to what the GM typed, and clears its marks. A refusal changes nothing.
    Status set(ImportField field, const QString& typed);
};
/// Lists the columns of the preview.
const std::vector<ImportField>& shownFields(bool heroes);

struct RosterImport {
    std::vector<ImportRow> rows; ///< faulty ones too
    std::vector<ImportMessage> messages;
    std::optional<ArmourScale> armour;     ///< how bare ACs were read, if there were any
    std::optional<AbilityScale> abilities; ///< how scores were read, if there were any
    std::optional<MoraleScale> morale;     ///< how morale was read, if any score may be on 2d10

    QStringList texts(Severity severity) const;
};

/// Reads the cells. A troop with no combat statistics takes those of the catalogue's type of the same name.
RosterImport interpret(const SourceSheet& sheet, const ImportOptions& options = {}, const Catalogue& catalogue = {});

/// Adds a troop line as addTroop() does, and hides it if the source says so.
Result<TroopId> addImportedTroop(Campaign& campaign, ArmyId army, const ImportedTroop& troop);

struct ImportTotals {
    int troopLines = 0;
    Count individuals = 0;
    int heroes = 0;
    int updated = 0; ///< of the heroes
    ArmyId firstArmy;
    void add(const ImportRow& row);
    /// Writes "4 troop lines (1,265 strong) and 1 hero"
    QString toString() const;
};

/// Finds for each row the hero of the same name who is in the campaign and not retired, if any. A hero in the army
/// that the row will join is preferred, and no hero is matched twice.
std::vector<HeroId> namesakesOf(const Campaign& campaign, const std::vector<ImportRow>& rows, const QString& army);

/// Decides whether a hero with no hp is a PC, if neither the source nor the GM says. They are if they join an army of
/// the players', or if no faction is the players' yet. `army` is as for addRows(), which calls this itself.
void settlePc(ImportRow& row, const Campaign& campaign, const QString& army);

enum class Namesakes : quint8 {
    Add,   ///< a second hero of that name
    Update ///< what the source gives replaces what was there; the hero keeps the rest, with army and history
};
/// Adds the rows to the army of that name, which is made if need be. With no name, each row joins the army that it
/// names, a new army takes the row's faction, and a hero may join none.
Result<ImportTotals> addRows(Campaign& campaign, std::vector<ImportRow> rows, const QString& army,
                             Namesakes namesakes = Namesakes::Add);

} // namespace warledger
