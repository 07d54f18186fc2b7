#pragma once

// The part of the preview that runs off the UI thread. A job owns all that it reads, so it may outlive its dialog.

#include "ui/import/RowsModel.h"

#include <memory>

namespace warledger {

/// What the GM typed over cells, by the row's place in the sheet. It outlasts a change of options.
using CellEdits = std::map<std::pair<int, ImportField>, QString>;

struct ImportJob {
    QStringList paths;                        ///< files and folders, or else
    QString text;                             ///< what was pasted or typed
    std::shared_ptr<const SourceSheet> sheet; ///< the last reading of it, if that still holds
    QString encoding;
    QString sheetName; ///< of a workbook; empty for the first that holds a roster
    ImportOptions options;
    QStringList headings; ///< that `options.fields` were chosen for
    Catalogue catalogue;
    CellEdits edits;
    std::map<int, bool> ticks;
};

struct ImportPreview {
    QString error;               ///< why there is no sheet
    std::optional<QString> text; ///< a file's, if it is short enough to edit
    std::shared_ptr<const SourceSheet> sheet;
    RosterImport roster; ///< its rows are moved to the two below, and a message's index is a place in the sheet
    std::vector<RowsModel::Entry> troops;
    std::vector<RowsModel::Entry> heroes;
    bool namesArmies = false;
    bool isBestiary = false; ///< many creatures and no counts, so none is ticked at first
};

constexpr qsizetype longestEditableText = 200'000;

std::shared_ptr<ImportPreview> runImportJob(const ImportJob& job);

} // namespace warledger
