"""The output formats. Each is a module with a `Report`, imported only when it is chosen."""

REPORTS = {
    "full": "text:FullReport",
    "concise": "text:ConciseReport",
    "json": "json:JsonReport",
    "sarif": "sarif:SarifReport",
    "github": "github:GitHubReport",
}
