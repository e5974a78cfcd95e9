from rollbook_mkdocs.cli import main

main(prog_name="rollbook")
