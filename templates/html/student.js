openPaper("student", { show() {}, sheet: () => sheetText(entered) });
