import { type ReactElement, useMemo } from 'react';
import { fitQrCode, QrCode } from '../../terminal/charts/qr-code.tsx';
import { Box, Text, useStage } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Button } from '../../terminal/widgets/button.tsx';
import { Modal } from '../../terminal/widgets/modal.tsx';
import { copy } from '../parts/copy.ts';

const WIDTH = 68;
/** What the modal's margins, border and buttons take from the window. */
const FRAME = { columns: 6, rows: 8 };

/** Shows a WalletConnect pairing link until a wallet answers it. */
export function PairingDialog({ link, onClose }: { link: string; onClose(): void }): ReactElement {
  const columns = useStage((state) => Math.min(state.columns, WIDTH) - FRAME.columns);
  const rows = useStage((state) => state.rows - FRAME.rows);
  const modules = useMemo(() => fitQrCode(link, columns, rows), [link, columns, rows]);
  const mayHaveWalletApp = !modules || matchMedia('(pointer: coarse)').matches;

  const actions = (
    <Box row wrap gap={2}>
      <Button grabsFocus onPress={() => copy(link, 'Pairing link')}>
        Copy link
      </Button>
      {mayHaveWalletApp && <Button onPress={() => location.assign(link)}>Open in wallet</Button>}
    </Box>
  );
  return (
    <Modal
      title="WalletConnect"
      width={WIDTH}
      footer={modules ? 'scan with your wallet, then approve there' : 'waiting for the wallet'}
      onClose={onClose}
      actions={actions}
    >
      {modules ? (
        <QrCode modules={modules} label="Pairing QR code" />
      ) : (
        <>
          <Text wrap>This window is too small for the QR code. Enlarge it, or give your wallet this link.</Text>
          <Text wrap color={INK.rose}>
            {link}
          </Text>
        </>
      )}
    </Modal>
  );
}
