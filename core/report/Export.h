#pragma once

#include "core/base/FileBatch.h"
#include "core/battle/Battle.h"
#include "core/report/pages/Pages.h"

namespace warledger {

/// The figure as a picture of that many pixels across, with a margin.
QImage imageOf(const block::Figure& figure, int width);

// Each replaces its file in one step, or leaves it as it was and says why. Messages do not repeat the path.

Status savePdf(const Report& report, const QString& path, Paper paper, const OnProgress& progress = {});
Status savePdf(const Pages& pages, const QString& path, const OnProgress& progress = {});
/// One file, with the pictures inside it.
Status saveHtml(const Report& report, const QString& path, const OnProgress& progress = {});
/// The pictures go into a folder beside the file, named after it.
Status saveMarkdown(const Report& report, const QString& path, const OnProgress& progress = {});
Status savePng(const block::Figure& figure, const QString& path);
Status saveSvg(const block::Figure& figure, const QString& path);

// For several files that are to be replaced together.
Status addPdf(FileBatch& batch, const Report& report, const QString& path, Paper paper);
Status addPng(FileBatch& batch, const Report& report, const QString& path);
Status addSvg(FileBatch& batch, const Report& report, const QString& path);
Status addHtml(FileBatch& batch, const Report& report, const QString& path);
Status addMarkdown(FileBatch& batch, const Report& report, const QString& path, const OnProgress& progress = {});

/// A sentence on the report's letters that no installed font has, and that pages and pictures lack. Empty if none.
QString fontWarning(const Report& report);

/// The GM's report of a battle that belongs to no campaign, turning points included.
Report reportOf(const Battle& battle);
Status saveBattlePdf(const Battle& battle, const QString& path, Paper paper = Paper::A4);

/// Letter where the system's locale uses it.
Paper usualPaper();

} // namespace warledger
