from grapple_fsm.cli import main

main()
