from rollbook_cli import main

main(prog_name="rollbook")
